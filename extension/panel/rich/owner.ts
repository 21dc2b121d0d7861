import { createContext } from 'preact';

/** The chat that an answer is in, whose passwords the export of a table or a diagram leaves out. */
export const OwnerChat = createContext('');
