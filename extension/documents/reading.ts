// What every reader of files answers with.

export type Unreadable = 'locked' | 'scan' | 'damaged' | 'long' | 'empty' | 'encoding' | 'old' | 'kind';
export type Unread = { unreadable: Unreadable };
export type TextReading = { text: string } | Unread;
export type Reading = TextReading | { picture: Blob };
