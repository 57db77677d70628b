// What the page is asking for now.

let last = {};

/** The prompt's `for`, `turn` and `kind`, the `dice` left to roll, and a `question` that changes with each new one.
 *
 * The dice of one player's one roll are one question, though each is a prompt of its own.
 */
export function asked() {
  const { for: player, turn, kind, question, dice } = document.querySelector("[data-question]").dataset;
  const now = { for: player, turn, kind, prompt: question, question, dice: Number(dice) };
  const isSameRoll = ["for", "turn", "kind"].every((key) => now[key] === last[key]) && now.dice && now.dice < last.dice;
  if (isSameRoll || now.prompt === last.prompt) now.question = last.question;
  return (last = now);
}
