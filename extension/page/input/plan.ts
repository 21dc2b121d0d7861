/** What a call asks of one field. */
export interface Wish {
  value: string;
  /** The value as a plain number, an ISO date or time, or true or false, if the core can read it as one. */
  means?: string;
  /** The passage that the value replaces. */
  replace?: string;
  format?: 'text' | 'html';
}

/** How a field gets its value. tools/engine/filling.ts carries it out. */
export interface Plan {
  method:
    | 'type'
    | 'suggest'
    | 'insert'
    | 'boxes'
    | 'segment'
    | 'click'
    | 'ticks'
    | 'assign'
    | 'choose'
    | 'slide'
    | 'widget'
    | 'passage'
    | 'html'
    | 'cell'
    | 'none';
  id: number;
  /** What the field must read back as. */
  value: string;
  /** What to type if the field does not keep the value. */
  otherwise?: string;
  /** For a group of checkboxes or of boxes, the plan for each. */
  parts?: Plan[];
}
