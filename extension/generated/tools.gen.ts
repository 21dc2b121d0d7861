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
    captions?: string;
    pdfPage?: number;
  };
  query_elements: {
    filterByText?: string;
    elementTypes?: Array<string>;
    countOnly?: boolean;
    includeUrl?: boolean;
    cursor?: number;
    tabId?: number;
    maxResults?: number;
    ref?: number;
    text?: string;
    selector?: string;
  };
  extract_data: {
    dataType: 'table' | 'cards' | 'links' | 'forms' | 'images' | 'metadata';
    all?: boolean;
    saveAs?: string;
    fields?: Record<string, unknown>;
    format?: 'markdown' | 'json';
    filterType?: 'all' | 'internal' | 'external';
    cursor?: number;
    resume?: boolean;
    minWidth?: number;
    minHeight?: number;
    maxResults?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  search_in_page: {
    query: string;
    mode?: 'plain' | 'regex';
    caseSensitive?: boolean;
    highlight?: boolean;
    cursor?: number;
    contextLength?: number;
    maxResults?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  iframe_content: {
    cursor?: number;
    includeNested?: boolean;
    maxLength?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  scroll_collect: {
    maxScrolls?: number;
    cursor?: number;
    scrollPixels?: number;
    pauseMs?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  get_page_context: {
    tabId?: number;
  };
  interact_element: {
    action?: 'click' | 'double_click' | 'right_click' | 'hover';
    x?: number;
    y?: number;
    row?: string;
    column?: string;
    modifiers?: string;
    irreversible?: boolean;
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
      row?: string;
      column?: string;
      value: string;
      replace?: string;
      format?: 'text' | 'html';
      means?: string;
    }>;
    tabId?: number;
  };
  keyboard_input: {
    text?: string;
    key?: string;
    select?: string;
    ref?: number;
    selector?: string;
    tabId?: number;
    targetText?: string;
    irreversible?: boolean;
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
  search_browser_data: {
    action: 'bookmark' | 'history';
    query?: string;
    startTime?: number;
    endTime?: number;
    cursor?: number;
    maxResults?: number;
  };
  manage_cookies: {
    action: 'list' | 'get' | 'set' | 'remove';
    name?: string;
    value?: string;
    domain?: string;
    path?: string;
    secure?: boolean;
    httpOnly?: boolean;
    expirationDate?: number;
    tabId?: number;
    cursor?: number;
  };
  manage_storage: {
    action: 'get' | 'set' | 'remove' | 'clear';
    storage?: 'local' | 'session';
    key?: string;
    value?: string;
    tabId?: number;
    cursor?: number;
  };
  clear_data: {
    site?: string;
    tabId?: number;
  };
  fetch_url: {
    url: string;
    method?: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
    headers?: Record<string, unknown>;
    body?: string;
    useCookies?: boolean;
    raw?: boolean;
    cursor?: number;
    timeout?: number;
    pdfPage?: number;
  };
  browser_info: Record<string, unknown>;
  capture_page: {
    action?: 'analyze' | 'download' | 'both';
    fullPage?: boolean;
    format?: 'jpeg' | 'png';
    quality?: number;
    visionMaxDim?: number;
    visionQuality?: number;
    ref?: number;
    text?: string;
    selector?: string;
    tabId?: number;
  };
  clipboard: {
    action: 'copy' | 'paste' | 'get_selected';
    text?: string;
    format?: 'text' | 'html';
    tabId?: number;
    cursor?: number;
  };
  qrcode: {
    content?: string;
    tabId?: number;
    errorCorrection?: 'L' | 'M' | 'Q' | 'H';
  };
  preview_ui: {
    action: 'preview' | 'get';
    html?: string;
    title?: string;
    description?: string;
    prototypeId?: string;
    cursor?: number;
  };
  download_file: {
    url: string;
    filename?: string;
  };
  notify: {
    title: string;
    message: string;
    silent?: boolean;
    requireInteraction?: boolean;
  };
  inject_css: {
    css: string;
    remove?: boolean;
    tabId?: number;
    targetSelector?: string;
  };
  highlight_text: {
    text: string;
    color?: string;
    ref?: number;
    selector?: string;
    tabId?: number;
  };
  page_performance: {
    tabId?: number;
  };
  page_errors: {
    sinceLoad?: boolean;
    cursor?: number;
    tabId?: number;
  };
  view_page: {
    tabId?: number;
  };
  execute_js: {
    expression: string;
    tabId?: number;
  };
  search_web: {
    url?: string;
    query: string;
    json?: boolean;
  };
  read_source: {
    url: string;
    needs?: 'private' | 'script' | 'login';
    publicOnly?: boolean;
  };
  read_value: {
    label?: string;
    row?: string;
    column?: string;
    as?: 'text' | 'word' | 'number';
    tabId?: number;
  };
  read_outcome: {
    text?: string;
    gone?: string;
    path?: string;
    from?: string;
    unsent?: boolean;
    timeout?: number;
    tabId?: number;
  };
}
