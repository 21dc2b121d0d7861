// Hears what the user does while they show a job. It is in pages only during a recording.
import { shared } from '../protocol.ts';
import { listen } from '../teach/listen.ts';

// A document may get this twice, or again for a later recording. The first copy keeps the state.
shared('teach', () => listen)();
