import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, it, onTestFinished, vi } from 'vitest';
import { hasDraft, useDraft } from './use-draft';

it('opens a form in a browser that is set to store nothing', () => {
  const refuse = () => {
    throw new DOMException('The operation is insecure.', 'SecurityError');
  };
  vi.stubGlobal('localStorage', { getItem: refuse });
  onTestFinished(() => void vi.unstubAllGlobals());
  const Form = () => useDraft('army', () => 'Blank').value;
  expect([hasDraft('army'), renderToString(createElement(Form))]).toEqual([false, 'Blank']);
});
