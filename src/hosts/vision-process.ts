// The entry point of the vision process.
import { visionService } from '../vision/service/service';
import { keepHeapLean } from './lean-heap';
import { serveParent } from './parent-process';

keepHeapLean();
serveParent(visionService);
