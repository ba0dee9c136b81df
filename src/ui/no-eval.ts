import { z } from 'zod';

// Zod would otherwise probe for eval as each schema is made, which the content security policy forbids and reports.
z.config({ jitless: true });
