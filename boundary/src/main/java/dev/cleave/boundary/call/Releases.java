package dev.cleave.boundary.call;

import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.handle.Imports;
import java.util.List;

/** Frees an object once the other side's collector has found its proxy unused. */
final class Releases {
  private Releases() {}

  static void start(Endpoint endpoint) {
    Thread thread = new Thread(null, () -> run(endpoint), "cleave-releases", 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  private static void run(Endpoint endpoint) {
    try {
      while (true) {
        List<Imports.Release> batch = endpoint.types.imports().awaitDropped();
        Call call = endpoint.begin(Service.RELEASE);
        for (Imports.Release release : batch) {
          call.out().writeLong(release.handle());
          call.out().writeLong(release.count());
        }
        call.invoke();
        call.end();
      }
    } catch (InterruptedException | EnclaveLostException e) {
      // Nothing is left to free.
    }
  }

  static void serve(Exports exports, Call call) {
    while (call.in().remaining() > 0) {
      exports.release(call.in().readLong(), call.in().readLong());
    }
    call.accept();
  }
}
