package dev.cleave.benchmarks.load;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.call.Scheduler;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.inline.Bell;
import java.nio.ByteBuffer;
import java.util.List;

/** Two endpoints in this JVM, since a real enclave's scheduler cannot be chosen. */
final class Link {
  private static final Schema SCHEMA =
      new Schema(
          new Limits(1 << 20, 1000, 100, 1000, 64, 64),
          false,
          "",
          List.of(),
          List.of(),
          List.of(new Schema.EntryLine(Side.ENCLAVE, Work.class.getName(), "work")));

  private static final class NoServices implements Owner {
    @Override
    public void serve(Service service, Call call) {
      throw new UnsupportedOperationException(service.name());
    }

    @Override
    public String onLoss(Throwable cause) {
      return cause.toString();
    }
  }

  private final Endpoint host;

  /** The endpoints' threads are daemons, and end with the JVM. */
  Link(Scheduler scheduler) {
    ByteBuffer region =
        ByteBuffer.allocateDirect(Layout.REGION_BYTES + 4096 * 2)
            .alignedSlice(4096)
            .slice(0, Layout.REGION_BYTES);
    Bell toEnclave = new Bell();
    Bell toHost = new Bell();
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    Transport inside = new Transport(region, toEnclave.listener(), toHost);
    Transport outside = new Transport(region, toHost.listener(), toEnclave);
    new Endpoint(Side.ENCLAVE, inside, SCHEMA, loader, new NoServices(), scheduler).start();
    host = new Endpoint(Side.HOST, outside, SCHEMA, loader, new NoServices());
    host.start();
  }

  long work(int rounds) {
    Call call = host.begin(0);
    call.out().writeInt(rounds);
    call.invoke(Long.BYTES);
    long result = call.in().readLong();
    call.end();
    return result;
  }
}
