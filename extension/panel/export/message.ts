export interface Message {
  title: string;
  source: string;
  /** Sanitised nodes, which an export may use up. */
  nodes: DocumentFragment;
}
