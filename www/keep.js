// Each release has its own folder, and a cache named after it, so old and new files cannot mix.

/** Caches the files of one part of the site: all of them, or none. Says whether they are there. */
self.keep = async (folder, files) => {
  try {
    const cache = await caches.open(folder);
    const addresses = files.map((file) => folder + file);
    const kept = await Promise.all(addresses.map((address) => cache.match(address)));
    if (!kept.every(Boolean)) await cache.addAll(addresses);
    return true;
  } catch {
    // Storage is full or turned off, or the address is not secure. The site then works online.
    return false;
  }
};
