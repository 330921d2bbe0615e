/** Repeats a job for some seconds, and prints the time and the checksum of each round. */
function repeat(seconds, job) {
  const end = performance.now() + seconds * 1000;
  do {
    const start = performance.now();
    const checksum = job();
    console.log(`round ${(performance.now() - start).toFixed(3)} ${checksum}`);
  } while (performance.now() < end);
}

module.exports = { repeat };
