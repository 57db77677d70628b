// What was picked on this device. The server sets each cookie again with the next page or stream, so that it lasts.

export const remember = (name, value) => (document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`);

export const hasSound = () => document.cookie.split("; ").includes("sound=on");
