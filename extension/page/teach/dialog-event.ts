/** By which the page's own world reports the answer to a dialog. */
export const dialogEvent = 'outrigger-dialog-answered';
