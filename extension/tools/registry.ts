import type { ToolArgs } from '../generated/tools.gen.ts';
import { actTools } from './act.ts';
import { browserDataTools } from './browser-data.ts';
import { captureTools } from './capture.ts';
import { collectTools } from './collect.ts';
import { contentTools } from './content.ts';
import { dialogTools } from './dialog.ts';
import { downloadTools } from './download.ts';
import { dragTools } from './drag.ts';
import type { Tools } from './engine/tool.ts';
import { errorTools } from './errors.ts';
import { extractTools } from './extract.ts';
import { fetchTools } from './fetch.ts';
import { formTools } from './forms.ts';
import { keyboardTools } from './keyboard.ts';
import { mediaTools } from './media.ts';
import { performanceTools } from './performance.ts';
import { prototypeTools } from './prototypes.ts';
import { queryTools } from './query.ts';
import { replayTools } from './replay.ts';
import { researchTools } from './research.ts';
import { scriptTools } from './script.ts';
import { scrollTools } from './scroll.ts';
import { searchTools } from './search.ts';
import { siteDataTools } from './site-data.ts';
import { tabTools } from './tabs.ts';
import { uploadTools } from './upload.ts';
import { waitTools } from './wait.ts';

/** Every tool that the catalog places in the browser. One that is missing here fails the type check. */
export const registry: Tools<keyof ToolArgs> = {
  ...actTools,
  ...contentTools,
  ...browserDataTools,
  ...captureTools,
  ...collectTools,
  ...downloadTools,
  ...errorTools,
  ...extractTools,
  ...fetchTools,
  ...mediaTools,
  ...performanceTools,
  ...prototypeTools,
  ...replayTools,
  ...researchTools,
  ...searchTools,
  ...siteDataTools,
  ...dialogTools,
  ...dragTools,
  ...formTools,
  ...keyboardTools,
  ...queryTools,
  ...scriptTools,
  ...scrollTools,
  ...tabTools,
  ...uploadTools,
  ...waitTools,
};
