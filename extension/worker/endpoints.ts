const hidden = new Map<string, Promise<void>>();

/**
 * Drops the Origin header from our own requests to a model server. Ollama answers 403 to
 * an extension's origin unless the user sets OLLAMA_ORIGINS. Pages' requests keep theirs.
 */
export async function hideOriginFrom(url: string): Promise<void> {
  const { origin } = new URL(url);
  if (!hidden.has(origin)) hidden.set(origin, addRule(hidden.size + 1, origin));
  await hidden.get(origin);
}

function addRule(id: number, origin: string): Promise<void> {
  return chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [id],
    addRules: [
      {
        id,
        condition: {
          urlFilter: `|${origin}/`,
          initiatorDomains: [chrome.runtime.id],
          resourceTypes: ['xmlhttprequest'],
        },
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'Origin', operation: 'remove' }] },
      },
    ],
  });
}
