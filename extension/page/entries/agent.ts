// Listing, locating and acting. It is injected into a frame when a tool first needs it there.

import { foresee } from '../foresight/foresee.ts';
import {
  beginChoosing,
  blurList,
  chosenLabels,
  findOption,
  holdsOption,
  isListOpen,
  isMultiple,
  isTagged,
  labelsFor,
  offersNothing,
  removerOf,
  scrollOptions,
  tagOf,
} from '../input/dropdown.ts';
import { assign, nativeChoices, planFill, restoringValue, writeWidget } from '../input/fields.ts';
import {
  closeLatePicker,
  commit,
  focus,
  focusedField,
  focusTakesText,
  hasBlockFormat,
  insertCode,
  leavePicker,
  pasteText,
  selectSearchText,
} from '../input/focus.ts';
import { holds, isBusy, overflowed } from '../input/read-back.ts';
import { checkSignIn, enterSignIn, surveySignIn } from '../input/sign-in.ts';
import { placeOnTrack, rangeOfSlider } from '../input/sliders.ts';
import { simulateDrag, simulateKeys, simulatePointer, simulateText } from '../input/synthetic.ts';
import { upload } from '../input/uploads.ts';
import { expectKeys, expectPointer, witnessed } from '../input/witness.ts';
import { findLandmark, landmarkOf, recordOf } from '../landmarks/landmarks.ts';
import { hasScripts } from '../model/handlers.ts';
import { expose } from '../protocol.ts';
import { isHidden, isStill, mayAskBeforeLeaving, parsed, pulse, standing } from '../reports/activity.ts';
import { changes } from '../reports/changes.ts';
import { catchDownloads, holdDownload, readDownload } from '../reports/downloads.ts';
import { list, remember } from '../reports/listing.ts';
import { outcome } from '../reports/outcome.ts';
import { traces } from '../reports/traces.ts';
import { aim, pointedAt, requireInside, throughFrame } from '../targets/aim.ts';
import { columnHeadings, seekPlace } from '../targets/cells.ts';
import { frameHost } from '../targets/frames.ts';
import { describe, describeFocused, describeShown, find, isShown } from '../targets/locate.ts';
import { centreOf, reveal, scroll } from '../targets/scrolling.ts';
import { valuesAt } from '../targets/values.ts';

const agent = {
  /** Calling it makes sure that the listeners of this entry are in place. */
  ready(): void {},
  aim,
  assign,
  beginChoosing,
  blurList,
  centreOf,
  changes,
  checkSignIn,
  chosenLabels,
  closeLatePicker,
  columnHeadings,
  commit,
  describe,
  describeFocused,
  describeShown,
  enterSignIn,
  expectKeys,
  expectPointer,
  find,
  findLandmark,
  findOption,
  focus,
  focusedField,
  focusTakesText,
  foresee,
  frameHost,
  hasBlockFormat,
  hasScripts,
  holdDownload,
  holds,
  overflowed,
  holdsOption,
  insertCode,
  isBusy,
  isHidden,
  isListOpen,
  isMultiple,
  isShown,
  isStill,
  isTagged,
  labelsFor,
  landmarkOf,
  leavePicker,
  list,
  mayAskBeforeLeaving,
  nativeChoices,
  offersNothing,
  outcome,
  parsed,
  pasteText,
  placeOnTrack,
  planFill,
  pointedAt,
  pulse,
  rangeOfSlider,
  readDownload,
  recordOf,
  remember,
  removerOf,
  requireInside,
  restoringValue,
  reveal,
  scroll,
  scrollOptions,
  seekPlace,
  selectSearchText,
  simulateDrag,
  simulateKeys,
  simulatePointer,
  simulateText,
  standing,
  surveySignIn,
  tagOf,
  throughFrame,
  traces,
  upload,
  valuesAt,
  witnessed,
  writeWidget,
};

export type Agent = typeof agent;

expose('agent', agent);
catchDownloads();
