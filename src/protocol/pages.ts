/** The app is one page; the address's fragment picks the view. */
export const PROJECTOR_PAGE = '#projector';
export const STREAM_PAGE = '#stream';
