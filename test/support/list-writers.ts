/** Writes an invented army as each list builder would. */

export interface Squad {
  readonly name: string;
  readonly points: number;
  readonly move?: number;
  /** A unit of one model has one kind, of size 1. Each weapon is a name and a range. */
  readonly kinds: readonly { name: string; size: number; weapons: readonly (readonly [string, number])[] }[];
}

export const sizeOf = ({ kinds }: Squad): number => kinds.reduce((sum, { size }) => sum + size, 0);
const pointsOf = (squads: readonly Squad[]): number => squads.reduce((sum, { points }) => sum + points, 0);
const gearOf = ({ weapons }: Squad['kinds'][number]): string => weapons.map(([name]) => name).join(', ');
const text = (...lines: (string | string[])[]): string => `${lines.flat().join('\n')}\n`;

/** The app bullets a model's weapons in one of three ways, by phone and version. */
export function gwAppText(squads: readonly Squad[], style: 'first' | 'hollow' | 'every' = 'first'): string {
  const unit = (squad: Squad): string[] => {
    const lone = sizeOf(squad) === 1;
    const mark = (i: number): string => (style === 'first' && i > 0 ? ' ' : style === 'hollow' && !lone ? '◦' : '•');
    const lines = squad.kinds.flatMap(({ name, size, weapons }) => [
      ...(lone ? [] : [`  • ${size}x ${name}`]),
      ...weapons.map(([weapon], i) => `${lone ? '  ' : '    '}${mark(i)} ${size}x ${weapon}`),
    ]);
    return [`${squad.name} (${squad.points} points)`, ...lines, ''];
  };
  return text(
    [
      `Night Watch (${pointsOf(squads).toLocaleString('en')} points)`,
      '',
      'Strike Force (2000 points)',
      '',
      'OTHER DATASHEETS',
      '',
    ],
    squads.flatMap(unit),
    'Exported with App Version: v9.9.9 (1), Data Version: v1',
  );
}

/** The Spanish app's counts have no x. */
export const spanishAppText = (squads: readonly Squad[]): string =>
  gwAppText(squads)
    .replace(/(\d)x /g, '$1 ')
    .replaceAll('points', 'puntos')
    .replace('Strike Force', 'Conquista')
    .replace('OTHER DATASHEETS', 'OTRAS HOJAS DE DATOS')
    .replace('Exported with App Version', 'Exportada con la versión de la app');

export function listForgeText(squads: readonly Squad[]): string {
  const counted = (size: number, name: string): string => `• ${size > 1 ? `${size}x ` : ''}${name}`;
  const unit = (squad: Squad): string[] => [
    `${squad.name} (${squad.points} pts)`,
    ...squad.kinds.flatMap(({ name, size, weapons }) =>
      sizeOf(squad) === 1
        ? weapons.map(([weapon]) => `  ${counted(1, weapon)}`)
        : [`  ${counted(size, name)}`, ...weapons.map(([weapon]) => `    ${counted(size, weapon)}`)],
    ),
    '',
  ];
  return text([`Night Watch - Far - Lanterns (${pointsOf(squads)} Points)`, '', 'Infantry:'], squads.flatMap(unit));
}

export function wtcText(squads: readonly Squad[]): string {
  const unit = (squad: Squad, i: number): string[] =>
    sizeOf(squad) === 1
      ? [`Char${i + 1}: 1x ${squad.name} (${squad.points} pts): ${gearOf(squad.kinds[0]!)}`]
      : [
          `${sizeOf(squad)}x ${squad.name} (${squad.points} pts)`,
          ...squad.kinds.map((kind) => `• ${kind.size}x ${kind.name}: ${kind.size} with ${gearOf(kind)}`),
        ];
  const rule = '+'.repeat(30);
  return text(
    [rule, '+ FACTION KEYWORD: Far - Night Watch', `+ TOTAL ARMY POINTS: ${pointsOf(squads)}pts`, rule, ''],
    squads.flatMap(unit),
  );
}

export function newRecruitText(squads: readonly Squad[]): string {
  const unit = (squad: Squad): string[] =>
    sizeOf(squad) === 1
      ? [`${squad.name} [${squad.points} pts]: ${gearOf(squad.kinds[0]!)}`]
      : [
          `${squad.name} [${squad.points} pts]:`,
          ...squad.kinds.map((kind) => `• ${kind.size}x ${kind.name}: ${gearOf(kind)}`),
        ];
  const total = `[${pointsOf(squads)} pts]`;
  return text(
    [
      `Far - Night Watch - ${total}`,
      '',
      `# ++ Army Roster ++ ${total}`,
      '## Configuration',
      'Detachment: Lanterns',
      '',
      `## Infantry ${total}`,
    ],
    squads.flatMap(unit),
  );
}

export function armyForgeText(squads: readonly Squad[]): string {
  const unit = (squad: Squad): string[] => [
    `${squad.name} [${sizeOf(squad)}] Q4+ D5+ | ${squad.points}pts | Tough(3), Fast`,
    squad.kinds
      .flatMap(({ size, weapons }) =>
        weapons.map(([name, range]) => `${size}x ${name} (${range ? `${range}", ` : ''}A1, AP(1))`),
      )
      .join(', '),
    '',
  ];
  return text([`++ Night Watch (v3.0.0) [GF ${pointsOf(squads)}pts] ++`, ''], squads.flatMap(unit));
}

export const aosAppText = (squads: readonly Squad[]): string =>
  text(
    [`Night Watch ${pointsOf(squads)}/2000 pts`, '-----', 'Drops: 1', '-----', "General's Regiment"],
    squads.flatMap(({ name, points }) => [`${name} (${points})`, '• Reinforced']),
    ['-----', 'Created with Warhammer Age of Sigmar: The App', 'App: v9.9.9 (1) | Data: v1'],
  );

export type Element = Record<string, unknown>;

export const profile = (typeName: string, name: string, columns: Record<string, string>): Element => ({
  name,
  typeName,
  characteristics: Object.entries(columns).map(([column, $text]) => ({ name: column, $text })),
});

export const selection = (type: string, name: string, number: number, more: Element = {}): Element => ({
  type,
  name,
  number,
  ...more,
});

export const weapon = (name: string, range: number, number = 1): Element =>
  selection('upgrade', name, number, {
    profiles: [
      profile(range ? 'Ranged Weapons' : 'Melee Weapons', name, { Range: range ? `${range}"` : 'Melee', S: '4' }),
    ],
  });

export const rosterWith = (selections: readonly Element[]): Element => ({
  name: 'Night Watch',
  gameSystemId: 'lanterns',
  forces: [{ name: 'Army', selections }],
});

/** `lore` is the text of an ability that each unit has, which is most of a real roster's bytes. */
export const rosterOf = (squads: readonly Squad[], lore = 'It keeps watch.'): Element =>
  rosterWith(
    squads.map((squad) =>
      selection('unit', squad.name, 1, {
        profiles: [
          profile('Unit', squad.name, { M: `${squad.move ?? 6}"`, OC: '2' }),
          profile('Abilities', 'Vigil', { Description: lore }),
        ],
        categories: [{ name: 'Infantry', primary: true }, { name: 'Faction: Watch' }],
        selections: squad.kinds.map(({ name, size, weapons }) =>
          selection('model', name, size, { selections: weapons.map(([arm, range]) => weapon(arm, range, size)) }),
        ),
      }),
    ),
  );

const limit = (type: string, value: number): Element => ({ type, value, field: 'selections', scope: 'parent' });
const fixed = (entry: Element, count = 1): Element => ({ ...entry, constraints: [limit('min', count)] });

/** A catalogue for `WATCH`. A Watchman may swap its long gun for a sling, and the Warden may take a lantern. */
export const WATCH_CATALOGUE: Element = {
  name: 'Watch',
  sharedSelectionEntries: [
    { id: 'club', ...weapon('Cudgel', 0) },
    selection('model', 'Lamp Warden', 1, {
      profiles: [profile('Unit', 'Lamp Warden', { M: '7"', OC: '1' })],
      selectionEntries: [
        fixed(weapon('Flare pistol', 12), 2),
        fixed(weapon('Hook and chain', 0)),
        selection('upgrade', 'Lantern', 1),
      ],
    }),
    selection('unit', 'Watchmen', 1, {
      profiles: [profile('Unit', 'Watchman', { M: '5"', OC: '2' })],
      selectionEntries: [
        selection('model', 'Watchman', 1, {
          entryLinks: [fixed({ name: 'Cudgel', targetId: 'club', type: 'selectionEntry' })],
          selectionEntryGroups: [
            fixed({
              defaultSelectionEntryId: 'gun',
              selectionEntries: [weapon('Sling', 9), { id: 'gun', ...weapon('Long gun', 24) }],
            }),
          ],
        }),
        selection('model', 'Sergeant', 1, {
          selectionEntries: [fixed(weapon('Flare pistol', 12))],
          entryLinks: [fixed({ name: 'Cudgel', targetId: 'club', type: 'selectionEntry' })],
        }),
      ],
    }),
  ],
};

/** As New Recruit writes `WATCH` when it leaves out what was not chosen. */
export const ABRIDGED_WATCH = text(
  ['+ FACTION KEYWORD: Far - Night Watch', '+ NUMBER OF UNITS: 2', ''],
  ['Char1: 1x Lamp Warden (90 pts): Lantern', 'Leading Watchmen'],
  ['5x Watchmen (110 pts)', '• 1x Sergeant', '• 4x Watchman', '    1 with Sling', '  Attached to Lamp Warden'],
);

const escaped = (value: unknown): string => String(value).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The XML that holds the same as New Recruit's JSON. */
export function xmlOf(tag: string, { $text = '', ...element }: Element): string {
  const fields = Object.entries(element);
  const attributes = fields.flatMap(([key, value]) => (Array.isArray(value) ? [] : ` ${key}="${escaped(value)}"`));
  const lists = fields.flatMap(([key, value]) => {
    const one = key.replace(/ies$/, 'y').replace(/s$/, '');
    return Array.isArray(value)
      ? `<${key}>${value.map((child: Element) => xmlOf(one, child)).join('\n')}</${key}>`
      : [];
  });
  return `<${tag}${attributes.join('')}>${escaped($text)}${lists.join('')}</${tag}>`;
}

export const WATCH: readonly Squad[] = [
  {
    name: 'Lamp Warden',
    points: 90,
    move: 7,
    kinds: [
      {
        name: 'Lamp Warden',
        size: 1,
        weapons: [
          ['Flare pistol', 12],
          ['Hook and chain', 0],
        ],
      },
    ],
  },
  {
    name: 'Watchmen',
    points: 110,
    kinds: [
      {
        name: 'Sergeant',
        size: 1,
        weapons: [
          ['Flare pistol', 12],
          ['Cudgel', 0],
        ],
      },
      {
        name: 'Watchman',
        size: 4,
        weapons: [
          ['Long gun', 24],
          ['Cudgel', 0],
        ],
      },
    ],
  },
];
