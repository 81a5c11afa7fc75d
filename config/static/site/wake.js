/** Keeps the screen on during a game, where the browser allows it. */

let isWanted = false;
let wasGranted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  renew();
}

function renew() {
  if (isWanted && !document.hidden) {
    lock ??= requestLock();
  } else {
    lock?.then((sentinel) => sentinel?.release());
    lock = undefined;
  }
}

/** A lock that is refused or taken away is forgotten, so that the next tap asks again. */
function requestLock() {
  /** @returns {undefined} */
  function forget() {
    if (lock === request) lock = undefined;
  }
  /** @type {typeof lock} */
  const request = navigator.wakeLock?.request("screen").then((sentinel) => {
    wasGranted = true;
    sentinel.onrelease = forget;
    return sentinel;
  }, forget);
  return request;
}

/**
 * WebKit grants a page's first lock only after a tap, and later ones without. So a tap before the
 * game takes one and gives it back: a guest, or a shared screen, is not
 * being tapped when the host starts.
 */
function onTap() {
  if (!wasGranted) lock ??= requestLock();
  renew();
}

// Browsers take the lock away from a hidden page.
document.addEventListener("visibilitychange", renew);
// On iOS a tap beside every control is no click, and "Go" on the keyboard is no tap.
for (const type of ["click", "touchend", "submit"]) document.addEventListener(type, onTap);
