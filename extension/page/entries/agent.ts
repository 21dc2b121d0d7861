// Listing, locating and acting. It is injected into a frame when a tool first needs it there.
import { isHidden, isStill, loaded, mayAskBeforeLeaving, pulse, standing } from '../activity.ts';
import { aim, pointedAt, throughFrame } from '../aim.ts';
import { beginChoosing, findOption, scrollOptions, showsChoice } from '../dropdown.ts';
import {
  assign,
  commit,
  focus,
  focusTakesText,
  holds,
  isNativeList,
  planFill,
  restoringValue,
  selectSearchText,
} from '../fields.ts';
import { frameHost } from '../frames.ts';
import { findLandmark, landmarkOf } from '../landmarks.ts';
import { changes, list, remember } from '../listing.ts';
import { describe, describeFocused, find, isShown } from '../locate.ts';
import { expose } from '../protocol.ts';
import { centreOf, reveal, scroll } from '../scrolling.ts';
import { simulateDrag, simulateKeys, simulatePointer, simulateText } from '../synthetic.ts';
import { upload } from '../uploads.ts';
import { expectKeys, expectPointer, witnessed } from '../witness.ts';

const agent = {
  /** Calling it makes sure that the listeners of this entry are in place. */
  ready(): void {},
  aim,
  assign,
  beginChoosing,
  centreOf,
  changes,
  commit,
  describe,
  describeFocused,
  expectKeys,
  expectPointer,
  find,
  findLandmark,
  findOption,
  focus,
  focusTakesText,
  frameHost,
  holds,
  isHidden,
  isNativeList,
  isShown,
  isStill,
  landmarkOf,
  list,
  loaded,
  mayAskBeforeLeaving,
  planFill,
  pointedAt,
  pulse,
  remember,
  restoringValue,
  reveal,
  scroll,
  scrollOptions,
  selectSearchText,
  showsChoice,
  simulateDrag,
  simulateKeys,
  simulatePointer,
  simulateText,
  standing,
  throughFrame,
  upload,
  witnessed,
};

export type Agent = typeof agent;

expose('agent', agent);
