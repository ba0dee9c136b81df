import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { gwAppText, listForgeText, newRecruitText, sizeOf, WATCH, wtcText } from '../../../test/support/list-writers';
import { withLeadersAttached } from '../../game/army/muster';
import { describeWeapons } from '../../game/army/weapon-text';
import { parseArmyList } from '../armies/army-file';

const read = (...lines: string[]) => parseArmyList(Buffer.from(lines.join('\n')), 'list.txt');
const sizes = (...lines: string[]) =>
  read(...lines).armies[0].units.map(
    ({ name, size, attachedTo }) => `${size ?? '?'} ${name}${attachedTo ? ` > ${attachedTo}` : ''}`,
  );
const fielded = (...lines: string[]) => withLeadersAttached(read(...lines).armies[0].units).map(({ size }) => size);
const HEADER = '+ FACTION KEYWORD: Far - Night Watch';

describe('who joins whom', () => {
  it('follows "Leading" and "Supporting" in WTC text, to the right one of two namesakes', () => {
    const list = [
      ...[HEADER, 'Char1: 1x Warden (50 pts)', 'Leading Owls[2]', 'Char2: 1x Crier (40 pts)', 'Leading Owls[1]'],
      ...[
        '5x Owls (60 pts)',
        '  Attached to Crier',
        '  Attached to Bells',
        '10x Owls (99 pts)',
        '  Attached to Warden',
      ],
      ...['3x Bells (30 pts)', '  Supporting Owls[1]'],
    ];
    expect(sizes(...list)).toEqual(['1 Crier > Owls', '3 Bells > Owls', '5 Owls', '1 Warden > Owls', '10 Owls']);
    expect([fielded(...list), read(...list).warnings]).toEqual([[9, 11], []]);
  });

  it.each([
    ['Char1: 1x Warden (50 pts)', 'Attached to Owls', '5x Owls (60 pts)'],
    ['Char1: 1x Warden (50 pts)', '5x Owls (60 pts)', 'Attached to Warden'],
    ['Char1: Warden (50 pts)', '5x Owls (60 pts)', 'Led by: Warden'],
    ['Attached Unit 1 (110 pts)', '5x Owls (60 pts)', '1x Warden (50 pts)'],
    ['## Character [50 pts]', 'Char1: Warden [50 pts]:', '• Leading: Owls [60 pts]:', '• 5x Owl: Beak'],
    ['## Infantry [60 pts]', 'Owls [60 pts]:', '• 5x Owl: Beak', '• Led by: Warden [50 pts]: Cudgel'],
    ['Warden + Owls (110 pts)', 'Warden (50 pts)', '• 1x Cudgel', 'Owls (60 pts)', '• 5x Owl', '◦ 5x Beak'],
    ['Warden (50 pts)', '· Cudgel', '└ Leads: Owls ×5 (60 pts)', '· 5× Beak'],
    ['Owls (60 pts)', '• 5x Owl', '◦ 5x Beak', '• Led by: Warden (50 pts)', '• 1x Cudgel'],
    ['Infanterie 1 : 5 Owls [60pts]', '|\tPersonnages 1 : [Meneur] Warden [50pts] Cudgel'],
  ])('is read from %s / %s / %s', (...lines) => {
    const list = [HEADER, '+ TOTAL ARMY POINTS: 110pts', '+ NUMBER OF UNITS: 2', ...lines];
    expect([sizes(...list), read(...list).warnings]).toEqual([['1 Warden > Owls', '5 Owls'], []]);
  });

  it.each([
    ['Attached Unit 1 (110 points)', 'Attached as: Leader', 'Attached as: Bodyguard', 'points'],
    ['Angeschlossene Einheit 1', 'Angeschlossen als: Anführer', 'Angeschlossen als: Leibwache', 'Punkte'],
    ['Unidad adjunta 1', 'Adjunta como: Líder', 'Adjunta como: Escolta', 'puntos'],
    ['Unità aggregata 1', 'Aggregata come: Leader', 'Aggregata come: Guardia del corpo', 'punti'],
  ])('is read under the heading %s', (heading, leader, guard, points) => {
    const unit = (name: string, price: number, ...lines: string[]) => [`${name} (${price} ${points})`, ...lines];
    const list = [
      ...[`Night (119 ${points})`, heading],
      ...unit('Owls', 60, `• ${guard}`, '  • 5x Owl', '    • 5x Beak'),
      ...unit('Warden', 50, `• ${leader}`, '  • 1x Cudgel'),
      ...unit('Cart', 9, '  • 1x Ram'),
    ];
    expect([sizes(...list), read(...list).warnings]).toEqual([['1 Warden > Owls', '5 Owls', '1 Cart'], []]);
  });

  it('is a warning where the other unit is not in the list', () => {
    expect(read(HEADER, '1x Warden (50 pts)', 'Leading Bats').warnings).toEqual([
      'Warden is listed with Bats, which is not in the list.',
    ]);
  });
});

describe('a list that has lost its indents', () => {
  const flat = (unit: string, lines: string) =>
    sizes('OTHER DATASHEETS', `${unit} (90 points)`, ...lines.split(', ').map((line) => `• ${line}`))[0];

  it.each([
    [1, 'Bell Cart', '1x Cart wheels, 4x Long gun, 1x Ram'],
    [1, 'Bell Carts', '1x Bell Cart, 1x Bell Cart wheels, 2x Long gun'],
    [3, 'Imps', '3x Tiny teeth'],
    [10, 'Grey Imps', '10x Grey flames, 1x Imp icon, 10x Grey claws'],
    [10, 'Lampbearers', '1x Wickmaster, 1x Lampsword, 9x Lampbearer, 1x Moon banner, 9x Lampsword'],
    [5, 'Night Squad', '1x Night Sergeant, 1x Long gun, 4x Sentinel, 4x Cudgel, 4x Long gun'],
    [2, 'Old Wick', '1x Old Wick, 1x Cudgel, 1x Taper, 1x Taper’s pin'],
    ['?', 'The Twins', '1x Dawn, 1x Long gun, 1x Cudgel, 1x Dusk, 1x Long gun, 1x Cudgel'],
    ['?', 'Bell Cart', '2x Long gun, 2x Ram'],
    ['?', 'Owls', '9x Beak, 1x Long gun'],
  ])('gives %s models to %s: %s', (size, unit, lines) => {
    expect(flat(unit, lines)).toBe(`${size} ${unit}`);
  });

  it('gives the right size or none, whatever the models are called', () => {
    const weapons = fc.subarray(['Long gun', 'Hook and chain', 'Flare pistol'], { minLength: 1 });
    const kind = (names: string[], size: fc.Arbitrary<number>) =>
      fc.record({
        name: fc.constantFrom(...names),
        size,
        weapons: weapons.map((own) => ['Cudgel', ...own].map((name) => [name, 0] as const)),
      });
    const kinds = fc.tuple(
      kind(['Sergeant', 'Wickmaster', 'Old hand'], fc.constant(1)),
      kind(['Watchman', 'Runner', 'Lamp trooper'], fc.integer({ min: 1, max: 19 })),
    );
    const found = fc.sample(kinds, { numRuns: 200, seed: 7 }).map((some) => {
      const squad = { name: 'Watchmen', points: 50, kinds: some };
      const { size } = read(gwAppText([squad], 'every').replace(/^ +/gm, '')).armies[0].units[0];
      expect([sizeOf(squad), undefined]).toContain(size);
      return size;
    });
    expect(found.filter(Boolean).length).toBeGreaterThan(180);
  });
});

it('reads the app’s text as players edit it', () => {
  const { armies, warnings } = read(
    ...['Night (195 points)', 'BATTLELINE', 'Old Wick (90 +15 points)', '• 1x Old Wick', '1x Cudgel', '• 1x Taper'],
    ...['1x Taper’s pin', 'Watch Team (60 points)', '• 1x Bell tower', '• 1x Sergeant', '• 1x Cudgel', '1x Horn'],
    ...['• 4x Watchman', '3 with Cudgel, Sling', '1 with Cudgel, Bow', 'Cart - 30 points', '• 1x Ram'],
  );
  expect(armies[0].units.map(({ size, weapons }) => `${size}: ${describeWeapons(weapons)}`)).toEqual([
    '2: 1x Cudgel ?; 1x Taper’s pin ?',
    '5: Cudgel ?; 3x Sling ?; 1x Bow ?; 1x Horn ?; 1x Bell tower ?',
  ]);
  expect(warnings).toEqual([expect.stringContaining('165 of the 195 points')]);
});

it('takes a unit with nothing under it for one model only among units that list theirs', () => {
  const cart = ['Cart (9 points)', '• 1x Ram'];
  expect(sizes('BATTLELINE', ...cart, 'Bell Tower (9 points)', ...cart)).toEqual(['1 Cart', '1 Bell Tower', '1 Cart']);
  expect(sizes('BATTLELINE', 'Watch (9 points)', 'Owls (9 points)', ...cart)).toEqual(['? Watch', '? Owls', '1 Cart']);
});

it('tells ListForge’s models from its options and headings', () => {
  expect(
    sizes(
      ...['Night - Far - Lanterns (150 Points)', 'Battleline:', 'Watchmen (60 pts)', '  • Wickmaster', '    • Cudgel'],
      ...['  • Moon icon', '  • B: 1 sling, 3 guns', '    • Watchman w/ sling', '      • Sling', '    • 3x Watchman'],
      ...['      • 3x Long gun', 'Vehicle:', 'Cart (90 pts)', '  • 2 long guns', '    • 2x Long gun'],
      ...['  • Ram and horn', '    • Ram', '    • Horn', '  • E: Bright'],
    ),
  ).toEqual(['5 Watchmen', '1 Cart']);
});

it('reads the layout of French tournaments, whose champions are among the models counted', () => {
  const { armies, ignored, warnings } = read(
    ...['Factions utilisées : Guet', "Points d'armée : 200", 'Ligne 1 : 10 Guetteurs [150pts] 2 Fronde (0), Arc'],
    ...['--- Sonneur (0),Canne', '--- Optimisations : Lueur (10)', 'Véhicules 1 : Chariot [40pts]'],
  );
  expect(armies[0].units.map(({ size, weapons, rules }) => [size, describeWeapons(weapons), rules])).toEqual([
    [
      10,
      '2x Fronde ?; 1x Arc ?; 9x Default weapons of Guetteurs ?; 1x Canne ?; 1x Default weapons of Sonneur ?',
      ['Optimisations : Lueur'],
    ],
    [1, 'Default weapons of Chariot ?', []],
  ]);
  expect([armies[0].name, ignored, warnings]).toEqual(['Guet', [], []]);
});

it('reads BattleScribe’s summary, and leaves a size open where a line may be a model or wargear', () => {
  const list = [
    ...['++ Army Roster (Far - Night Watch) [200pts] ++', '+ Configuration +', 'Detachment: Lanterns', '+ Character +'],
    ...['Warden [50pts]: Warlord, Cudgel', '+ Infantry +', 'Watchmen [60pts]', '. 4x Watchman: 4x Long gun'],
    ...['. Sergeant', '. . Flare pistol', 'Owls [40pts]', '. Owls', '. . 2x Owl: 2x Beak', 'Bats [30pts]'],
    ...['. 3x Bat', '. Screecher', 'Cart [20pts]', '. Two guns: 2x Long gun', '++ Total: [200pts] ++'],
  ];
  expect(sizes(...list)).toEqual(['1 Warden', '5 Watchmen', '2 Owls', '? Bats', '1 Cart']);
  expect(read(...list)).toMatchObject({
    armies: [{ name: 'Night Watch' }],
    ignored: [],
    warnings: [expect.stringContaining('check the sizes')],
  });
});

describe('a list for a game that has no rules here', () => {
  it('has the sizes that Old World Builder writes before the names', () => {
    const list = [
      ...['===', 'Dusk [400 pts]', 'Warhammer: The Old World, Owls', '===', '++ Core Units [400 pts] ++'],
      ...['Warden [100 pts]', '- General', '35 Owl Herd [250 pts]', '- Beaks', '- Musician'],
      ...['1 Bat Keeper [50 pts]', '- 3x Bat [Fangs]'],
    ];
    expect(sizes(...list)).toEqual(['1 Warden', '35 Owl Herd', '? Bat Keeper']);
    expect(read(...list)).toMatchObject({ armies: [{ units: [{ game: 'old-world' }, {}, {}] }], warnings: [] });
  });

  it('has no size from New Recruit where command models may or may not be counted twice', () => {
    const list = [
      '## Core [90 pts]',
      'Owls [60 pts]:',
      '• 20x Owl: Beak',
      '• 1x Musician',
      'Bats [30 pts]:',
      '• 8x Bat',
    ];
    expect(sizes(...list)).toEqual(['? Owls', '8 Bats']);
  });

  it.each([
    ['35 Owl Herd [250 pts]\nWarden [100 pts]'],
    ['Characters\nWarden (100 points)\n- Cudgel\n35 Owl Herd (250 points)'],
    ['2x Bell Cart (90 pts)\n3x Owls (60 pts)'],
    ['Night [90 points]\nOwls [90 points]\n\t• 3 Owls with Beak'],
    ['Owls - 90 points\nBats - 30 points'],
    ['OTHER DATASHEETS\nCart (9 pts)\n• 1x Ram\nOwls (60 pts) five of them\nBats (30 pts) a few'],
  ])('is refused in a layout that is not known: %j', (list) => {
    expect(() => read(list)).toThrow(/layout/);
  });
});

it.each([
  ['+ NUMBER OF UNITS: 3', /states 3 units, and 2 were read.*cut off/],
  ['+ NUMBER OF UNITS: 1', /states 1 unit, and 2 were read.*twice/],
  ['+ TOTAL ARMY POINTS: 111pts', /110 of the 111 points.*cut off/],
  ['+ TOTAL ARMY POINTS: 100pts', /110 points, but it states 100.*twice/],
])('checks a list against its own %s', (total, warning) => {
  expect(read(HEADER, total, '1x Warden (50 pts)', '5x Owls (60 pts)').warnings).toEqual([
    expect.stringMatching(warning),
  ]);
});

it('counts lores and auxiliaries toward an Age of Sigmar list’s total', () => {
  const list = (total: number) => [
    ...[`Dusk ${total}/1000 pts`, 'Auxiliaries: 2 (+20 Points)', 'Spell Lore - Embers (10 Points)', 'Regiment 1'],
    ...['Owls (70)', 'Created with Warhammer Age of Sigmar: The App'],
  ];
  expect([100, 170].map((total) => read(...list(total)).warnings)).toEqual([
    [],
    [expect.stringContaining('100 of the 170')],
  ]);
});

it('reads the name and the total of New Recruit’s Age of Sigmar text', () => {
  const list = (total: number) => [
    ...[`Dusk (${total} points) - Winter Pack`, 'Regiment 1', 'Owls (70)', '• 1x Champion', 'Auxiliary ', 'Bats (30)'],
    'Created with New Recruit',
  ];
  expect(sizes(...list(100))).toEqual(['? Owls', '? Bats']);
  expect(read(...list(100))).toMatchObject({ armies: [{ name: 'Dusk' }], ignored: [], warnings: [] });
  expect(read(...list(170)).warnings).toEqual([expect.stringContaining('100 of the 170')]);
});

it('reads WarOrgan’s text, signed or not, whatever its groups are called', () => {
  const list = [
    ...[
      'Dusk [150 points]',
      'Owls',
      'Battle Size: Strike Force (2000 point limit)',
      'Detachments: Roost',
      'Battleline',
    ],
    ...['  Lamp Warden (40 points)', '    • Warlord', '    • Cudgel and Old pipe [+10 points]'],
    ...['  Watch [The Sleepless] (60 points)', '    • 1 Old hand with 2 Flare pistols and Cudgel'],
    ...['    • 4 Watchmen with Cudgel and Long gun and bell', 'Cart [50 points]', '\t• 2 Long guns with slings, Ram'],
  ];
  for (const lines of [list, [...list, 'Created with WarOrgan']]) {
    const { format, armies, ignored, warnings } = read(...lines);
    expect([format, armies[0].name, ignored, warnings]).toEqual(['WarOrgan text', 'Dusk', ['line 5: Battleline'], []]);
    expect(sizes(...lines)).toEqual(['1 Lamp Warden', '5 Watch', '1 Cart']);
    expect(armies[0].units[0]).toMatchObject({ weapons: [{ name: 'Cudgel' }], rules: ['Warlord', 'Old pipe'] });
    expect(armies[0].units[1].weapons).toEqual([
      { name: 'Cudgel' },
      { name: 'Long gun', count: 4 },
      { name: 'bell', count: 4 },
      { name: 'Flare pistols', count: 1, each: 2 },
    ]);
  }
  expect(read(...list.slice(0, -2)).warnings).toEqual([expect.stringContaining('100 of the 150')]);
});

describe('a WarOrgan squad whose lines are broken', () => {
  const list = (...middle: string[]) => [
    ...['Watch (60 points)', '• 1 Old hand with 2 Flare pistols, Long gun and', ...middle],
    ...['Cart (50 points)', '• Ram', 'Created with WarOrgan'],
  ];

  it('is whole when a mail program wrapped them', () => {
    const wrapped = list('Cudgel', '• 4 Watchmen with Cudgel');
    expect([sizes(...wrapped), read(...wrapped).ignored]).toEqual([['5 Watch', '1 Cart'], []]);
    expect(read(...wrapped).armies[0].units[0].weapons[0]).toEqual({ name: 'Cudgel' });
  });

  it.each([
    ['• Cudgel', 'see you at seven', '• 4 Watchmen with Cudgel'],
    ['• Cudgel', '4 Watchmen with Cudgel'],
  ])('has no size when one is not understood: %s, %s', (...middle) => {
    expect(sizes(...list(...middle))).toEqual(['? Watch', '1 Cart']);
  });
});

it('leaves the size open where only a squad’s wargear is listed', () => {
  const watch = ['Watch (60 points)', '  • 6x Long gun', '  • Cudgel'];
  const cart = ['Cart (50 points)', '  • 2x Long gun', '  • Ram'];
  const riders = ['Riders (40 points)', '  • 3x Close combat weapon', '  • 2x Long gun', '  • 1x Sling'];
  expect(sizes('Dusk (150 points)', 'OTHER DATASHEETS', ...watch, ...cart, ...riders)).toEqual([
    '? Watch',
    '1 Cart',
    '? Riders',
  ]);
});

it('reads ListForge’s tournament text, with its allies', () => {
  const list = [
    ...['List Name: Dusk', 'Factions Used: Owls', 'Army Points: 70', 'CHARACTERS:', 'Warden (50 pts)', '  • Cudgel'],
    ...['Allies: Far Bats:', 'Bats (20 pts)', '  • 3x Bat', '    • 3x Fangs'],
  ];
  expect(sizes(...list)).toEqual(['1 Warden', '3 Bats']);
  expect(read(...list)).toMatchObject({
    format: 'ListForge text',
    armies: [{ name: 'Dusk' }],
    ignored: [],
    warnings: [],
  });
});

it('reads any mix of the dialects’ lines, or refuses it in words', () => {
  const lines = [gwAppText, listForgeText, newRecruitText, wtcText].flatMap((write) => write(WATCH).split('\n'));
  const more = [
    'Leading Watchmen',
    'Attached to Lamp Warden',
    'Attached unit 1',
    '++ A ++',
    '. . 2x Owl',
    '--- Owl,Beak',
  ];
  const others = ['| Ligne 1 : 3 Owls [5pts]', '++ Core [5 pts] ++', '• 0x Owl', '• Leading: Owls [5 pts]:', '◦ ,'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...lines, ...more, ...others), { maxLength: 25, size: 'max' }), (mix) => {
      let units;
      try {
        units = read(...mix).armies[0].units;
      } catch (error) {
        return void expect((error as Error).message).toMatch(/not an army list|lists no units|empty|layout/);
      }
      expect(units.length).toBeLessThanOrEqual(mix.length);
      for (const { attachedTo } of units) expect([undefined, ...units.map(({ name }) => name)]).toContain(attachedTo);
    }),
    { numRuns: 500, seed: 7 },
  );
});
