import { serve } from '../flow/thread.ts';
import { readWord } from './document.ts';

serve(readWord);
