// Listing, locating and acting. It is injected into a frame when a tool first needs it there.
import { isStill, loaded, mayAskBeforeLeaving, pulse } from '../activity.ts';
import { aim, pointedAt, throughFrame } from '../aim.ts';
import { assign, commit, focus, focusTakesText, holds, planFill } from '../fields.ts';
import { frameHost } from '../frames.ts';
import { changes, list, remember } from '../listing.ts';
import { describe, describeFocused, find, isShown } from '../locate.ts';
import { expose } from '../protocol.ts';
import { simulateKeys, simulatePointer, simulateText } from '../synthetic.ts';
import { expectKeys, expectPointer, witnessed } from '../witness.ts';

const agent = {
  aim,
  assign,
  changes,
  commit,
  describe,
  describeFocused,
  expectKeys,
  expectPointer,
  find,
  focus,
  focusTakesText,
  frameHost,
  holds,
  isShown,
  isStill,
  list,
  loaded,
  mayAskBeforeLeaving,
  planFill,
  pointedAt,
  pulse,
  remember,
  simulateKeys,
  simulatePointer,
  simulateText,
  throughFrame,
  witnessed,
};

export type Agent = typeof agent;

expose('agent', agent);
