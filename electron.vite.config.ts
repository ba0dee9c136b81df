import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  // All that runs on Node. The command line uses the machine's own Node, which may be older than Electron's.
  main: {
    build: {
      outDir: `${process.env.TABLESIGHT_OUT ?? 'out'}/main`,
      target: 'node20',
      rolldownOptions: { input: { cli: 'src/hosts/cli/main.ts' } },
    },
  },
});
