// Generated from shared/ by `npm run generate`. Do not edit.

/** The checked arguments of each tool that runs in the browser. */
export interface ToolArgs {
  page_content: {
    format?: 'markdown' | 'text' | 'html';
    cursor?: number;
    ref?: number;
    selector?: string;
    tabId?: number;
    text?: string;
    maxLength?: number;
  };
  query_elements: {
    filterByText?: string;
    elementTypes?: Array<string>;
    countOnly?: boolean;
    cursor?: number;
    tabId?: number;
    maxResults?: number;
    ref?: number;
    text?: string;
    selector?: string;
  };
  interact_element: {
    action?: 'click' | 'double_click' | 'right_click' | 'hover';
    x?: number;
    y?: number;
    tag?: string;
    timeout?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  fill_form: {
    fields: Array<{
      ref?: number;
      text?: string;
      selector?: string;
      value: string;
    }>;
    tabId?: number;
  };
  keyboard_input: {
    text?: string;
    key?: string;
    ref?: number;
    selector?: string;
    tabId?: number;
    targetText?: string;
    ctrlKey?: boolean;
    shiftKey?: boolean;
    altKey?: boolean;
  };
  manage_tab: {
    action: 'open' | 'navigate' | 'switch' | 'close' | 'back' | 'forward' | 'reload';
    url?: string;
    tabId?: number;
    direction?: 'back' | 'forward';
    active?: boolean;
    waitForLoad?: boolean;
    loadTimeout?: number;
    bypassCache?: boolean;
  };
}
