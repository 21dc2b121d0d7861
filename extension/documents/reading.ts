// What every reader of files answers with.

export type Unreadable = 'locked' | 'drm' | 'scan' | 'damaged' | 'long' | 'empty' | 'encoding' | 'old' | 'kind';
export type Unread = { unreadable: Unreadable };

/** Something in a file that its text lacks. The text marks the place too, so that the model knows. */
export type Gap =
  | { kind: 'scans'; pages: number[] }
  | { kind: 'pictures' | 'charts' | 'objects' | 'numbers' | 'uncalculated'; count: number }
  | { kind: 'attachments' | 'damaged'; names: string[] };

export interface ReadText {
  text: string;
  gaps?: Gap[];
}

export type TextReading = ReadText | Unread;
export type Reading = TextReading | { picture: Blob };
