import { serve } from '../flow/thread.ts';
import { readSlides } from './deck.ts';

serve(readSlides);
