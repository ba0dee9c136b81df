import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

const inDocs = readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((name) => join('docs', name));
const manual = inDocs.filter((path) => path.endsWith('.md'));
const pages = ['README.md', 'CHANGELOG.md', 'models/README.md', 'models/training/README.md', ...manual];

const matches = (page, pattern) => [...readFileSync(page, 'utf8').matchAll(pattern)].map((match) => match[1]);

const anchorsOf = (page) =>
  matches(page, /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  matches(page, /(?:\]\(|src=")(?!https:)([^)"]+)/g).map((link) => {
    const [file, anchor] = link.split('#');
    return { link, anchor, path: file ? join(dirname(page), file) : page };
  });

it.each(pages)('%s links only to what is there', (page) => {
  const broken = linksOf(page).filter(
    ({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

it('lists every page in the README, and shows every picture', () => {
  const pathsIn = (from) => from.flatMap(linksOf).map(({ path }) => path);
  expect(pathsIn(['README.md'])).toEqual(expect.arrayContaining(manual));
  expect(pathsIn(pages)).toEqual(expect.arrayContaining(inDocs.filter((path) => /\.(jpg|png|svg)$/.test(path))));
});
