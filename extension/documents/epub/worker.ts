import { serve } from '../flow/thread.ts';
import { readBook } from './book.ts';

serve(readBook);
