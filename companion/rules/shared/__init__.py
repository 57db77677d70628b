"""What both games have: combat, odds, Run Away, gear and Charity."""
