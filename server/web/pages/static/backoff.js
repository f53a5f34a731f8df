/**
 * How long to wait before another try, in milliseconds. It is random so that a
 * whole room does not come back in the same instant.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(250 * 2 ** failures, 8000) * (0.5 + Math.random());
}
