/** What a call asks of one field. */
export interface Wish {
  value: string;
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
  /** For a group of checkboxes or of boxes, the plan for each. */
  parts?: Plan[];
}
