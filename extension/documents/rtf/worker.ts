import { serve } from '../flow/thread.ts';
import { readRtf } from './document.ts';

serve(readRtf);
