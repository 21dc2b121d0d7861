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
  drag_drop: {
    sourceRef?: number;
    sourceText?: string;
    sourceSelector?: string;
    targetRef?: number;
    targetText?: string;
    targetSelector?: string;
    x?: number;
    y?: number;
    tabId?: number;
  };
  scroll_to: {
    target?: 'up' | 'down' | 'top' | 'bottom' | 'coordinates' | 'selector' | 'text';
    x?: number;
    y?: number;
    align?: 'start' | 'center' | 'end' | 'nearest';
    maxScrolls?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  wait_element: {
    state?: 'visible' | 'hidden' | 'appeared' | 'disappeared';
    timeout?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  wait_navigation: {
    waitUntil?: 'load' | 'domcontentloaded' | 'networkidle';
    timeout?: number;
    tabId?: number;
  };
  handle_dialog: {
    action: 'accept' | 'dismiss';
    text?: string;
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
  select_dropdown: {
    optionText: string;
    triggerSelector?: string;
    optionSelector?: string;
    timeout?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  file_upload: {
    fileName: string;
    fileContent?: string;
    fileType?: string;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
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
