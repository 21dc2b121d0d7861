// Requests that never follow a redirect: the gate must see each address first.
import { Failure } from '../engine/failure.ts';
import { within } from '../engine/timing.ts';

export interface Redirect {
  status: number;
  location: string;
}

/** Chrome sent nothing, as the address was not in the space that the request named. */
export class OtherAddressSpace extends Error {}

const megabyte = 1024 ** 2;

/** Sends one request. `fetch` hides where a redirect leads, and who answered, so those are read from `webRequest`. */
export async function request(
  address: string,
  init: RequestInit & { signal: AbortSignal },
  onAnswerFrom?: (ip?: string) => void,
): Promise<Response | Redirect> {
  const url = new URL(address);
  // The fragment tells this request from others to the same address, and is not sent.
  url.hash = crypto.randomUUID();
  const redirect = Promise.withResolvers<Redirect>();
  const listener = (seen: { url: string; redirectUrl: string; statusCode: number }): void => {
    if (seen.url === url.href)
      redirect.resolve({ status: seen.statusCode, location: seen.redirectUrl.replace(/#.*/s, '') });
  };
  const answer = Promise.withResolvers<string | undefined>();
  const onAnswer = (seen: { url: string; ip?: string }): void =>
    void (seen.url === url.href && answer.resolve(seen.ip));
  const failure = Promise.withResolvers<string>();
  const onError = (seen: { url: string; error: string }): void =>
    void (seen.url === url.href && failure.resolve(seen.error));
  const explain = async (error: unknown): Promise<never> => {
    const why = 'targetAddressSpace' in init ? await within(1000, init.signal, failure.promise, () => '') : '';
    // A dead link has a more telling error than the last of these.
    throw /_NETWORK_ACCESS|^net::ERR_FAILED$/.test(why) ? new OtherAddressSpace() : error;
  };
  const filter = { urls: ['<all_urls>'], tabId: chrome.tabs.TAB_ID_NONE };
  chrome.webRequest.onBeforeRedirect.addListener(listener, filter);
  chrome.webRequest.onErrorOccurred.addListener(onError, filter);
  if (onAnswerFrom) chrome.webRequest.onResponseStarted.addListener(onAnswer, filter);
  try {
    // Any answer from the browser means that it has the listener.
    await chrome.runtime.getPlatformInfo();
    const response = await fetch(url, { ...init, redirect: 'manual' }).catch(explain);
    if (response.type !== 'opaqueredirect') {
      onAnswerFrom?.(
        await within(5000, init.signal, answer.promise, () => {
          throw new Failure('Chrome does not say which address answered.');
        }),
      );
      return response;
    }
    return await within(5000, init.signal, redirect.promise, () => {
      throw new Failure('The request was redirected, and Chrome does not say where. Open the URL with manage_tab.');
    });
  } finally {
    chrome.webRequest.onErrorOccurred.removeListener(onError);
    chrome.webRequest.onBeforeRedirect.removeListener(listener);
    chrome.webRequest.onResponseStarted.removeListener(onAnswer);
  }
}

/** The body, which may have at most `megabytes` once it is decompressed. */
export async function bodyOf(response: Response, megabytes: number, advice: string): Promise<Blob> {
  const tooLarge = new Failure(`The response is larger than ${megabytes} MB. ${advice}`);
  // The answer to HEAD has a length and no body.
  if (response.body && Number(response.headers.get('content-length')) > megabytes * megabyte) {
    await response.body.cancel();
    throw tooLarge;
  }
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > megabytes * megabyte) throw tooLarge;
      output.enqueue(chunk);
    },
  });
  const limited = new Response(response.body?.pipeThrough(limit), { headers: response.headers });
  return limited.blob().catch((error: unknown) => Promise.reject(size > megabytes * megabyte ? tooLarge : error));
}
