import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  // Vision listens on a loopback port of its own.
  "connect-src 'self' ws://127.0.0.1:*",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export type Handler = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

export function setSafetyHeaders(response: ServerResponse): void {
  response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  response.setHeader('Referrer-Policy', 'no-referrer');
  response.setHeader('Cache-Control', 'no-cache');
}

export function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(reason);
}

/** Serves a folder's files under a path prefix. */
export function folderAt(prefix: string, folder: string): Handler {
  const serve = sirv(folder, { dev: true });
  return (request, response, next) => {
    if (!request.url?.startsWith(`${prefix}/`)) return next();
    request.url = request.url.slice(prefix.length);
    serve(request, response, () => refuse(response, 404, 'Not found'));
  };
}
