// The core's own look at the frames on the sites of sign-ins. wasm/tools/signins is the other half.
import type { SignInFrame, SignInSurvey } from '../generated/wire.gen.ts';
import type { Tool } from './engine/tool.ts';

export const signInSurvey: Tool<SignInSurvey> = {
  async run({ origins, withText = false }, { tab }) {
    const top = await tab.top();
    const all = await top.documents();
    const found = all.map(async ({ url, documentId }): Promise<SignInFrame[]> => {
      const origin = URL.canParse(url) ? new URL(url).origin : '';
      const frame = origins.includes(origin) ? await top.descendant(documentId) : undefined;
      const seen = await frame?.optional(frame.agent.surveySignIn(withText));
      return seen ? [{ origin, ...seen }] : [];
    });
    return { text: '', data: JSON.stringify((await Promise.all(found)).flat()) };
  },
};
