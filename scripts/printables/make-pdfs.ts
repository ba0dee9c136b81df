// Writes the PDFs in calibration/. Run it with `npm run printables`.
import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import PDFDocument from 'pdfkit';
import { CORNER_MARKER_IDS } from '../../src/vision/setup/corner-markers';
import { LENS_BOARD } from '../../src/vision/setup/lens-board';
import { cornerMarker, lensBoard, type Square } from './sheets';

type Pdf = PDFKit.PDFDocument;

const MM = 72 / 25.4;
const MARKER = { at: 28 * MM, side: 120 * MM };
/** The camera needs white all round a marker. */
const QUIET = 18 * MM;
const BOARD_SQUARE = 34 * MM;
const GREY = '#555555';

/** One path, so that no hairline shows between neighbours. */
function fillSquares(pdf: Pdf, squares: readonly Square[], left: number, top: number, unit: number): void {
  for (const { x, y, side } of squares) pdf.rect(left + x * unit, top + y * unit, side * unit, side * unit);
  pdf.fill('black');
}

async function drawCornerMarkers(pdf: Pdf): Promise<void> {
  const { at, side } = MARKER;
  const clear = at + side + QUIET;
  for (const id of CORNER_MARKER_IDS) {
    const { width, height } = pdf.addPage().page;
    fillSquares(pdf, await cornerMarker(id), at, at, side);
    pdf.moveTo(clear, at).lineTo(width, at).moveTo(at, clear).lineTo(at, height);
    pdf
      .moveTo(0, at)
      .lineTo(at - QUIET, at)
      .moveTo(at, 0)
      .lineTo(at, at - QUIET);
    pdf.lineWidth(1).stroke(GREY).fillColor(GREY).fontSize(9);
    pdf.text('table edge', clear, at - 12, { lineBreak: false });
    pdf.save().rotate(-90, { origin: [at - 12, clear + 44] });
    pdf.text('table edge', at - 12, clear + 44, { lineBreak: false }).restore();
    pdf.fontSize(18).text(`Tablesight corner marker ${id + 1} of 4`, at + 8 * MM, clear + 6 * MM);
    pdf.moveDown(0.5).fontSize(12);
    pdf.list(
      [
        'Lay this sheet flat on any corner of the table, with both grey lines along the edges. The black square then lies on the table, and its top-left corner on the corner.',
        'Do the same with the other three sheets.',
        'In Tablesight, press "Find the markers". Then take the sheets away.',
        'The printed size does not matter. Matt paper works best.',
      ],
      { width: 140 * MM, bulletRadius: 1.5, paragraphGap: 5 },
    );
  }
}

async function drawLensBoard(pdf: Pdf): Promise<void> {
  const { width, height } = pdf.addPage().page;
  const [across, down] = [LENS_BOARD.columns * BOARD_SQUARE, LENS_BOARD.rows * BOARD_SQUARE];
  const [left, top] = [(width - across) / 2, (height - down) / 2 - 4 * MM];
  fillSquares(pdf, await lensBoard(), left, top, BOARD_SQUARE);
  pdf.fillColor(GREY).fontSize(9);
  pdf.text(
    'Tablesight lens board. Fix it to something flat. The printed size does not matter, as long as the squares are square.',
    left,
    top + down + 8 * MM,
    { width: across, align: 'center' },
  );
}

for (const [name, draw] of Object.entries({ 'corner-markers': drawCornerMarkers, 'lens-board': drawLensBoard })) {
  for (const size of ['A4', 'LETTER']) {
    // A fixed date keeps the files the same from one run to the next.
    const info = { Title: `Tablesight ${name.replace('-', ' ')}`, CreationDate: new Date(0) };
    const pdf = new PDFDocument({ size, margin: 0, autoFirstPage: false, info });
    const file = pdf.pipe(createWriteStream(`calibration/${name}-${size.toLowerCase()}.pdf`));
    await draw(pdf);
    pdf.end();
    await finished(file);
  }
}
