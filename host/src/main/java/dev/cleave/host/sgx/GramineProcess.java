package dev.cleave.host.sgx;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Mirror;
import dev.cleave.boundary.channel.MixedStream;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.host.Backend;
import dev.cleave.host.child.EnclaveProcess;
import java.io.BufferedOutputStream;
import java.io.InputStream;

/** A running Gramine. What its JVM prints arrives amid the channel, and is taken out here. */
final class GramineProcess implements Backend.Running {
  private final EnclaveProcess process;
  private final StateService state;
  private final Transport transport;

  GramineProcess(EnclaveProcess process, boolean serial, StateService state) {
    this.process = process;
    this.state = state;
    Transport pipes = process.transport();
    InputStream in =
        MixedStream.reader(pipes.doorbellIn(), new BufferedOutputStream(process.diagnostics()));
    transport =
        serial
            ? Mirror.over(Side.HOST, in, pipes.doorbellOut())
            : new Transport(pipes.region(), in, pipes.doorbellOut());
  }

  @Override
  public Transport transport() {
    return transport;
  }

  @Override
  public void ready() {
    process.ready();
  }

  @Override
  public byte[] answer(byte[] request) {
    return state.answer(request);
  }

  @Override
  public String stop(Throwable cause) {
    return process.stop(cause);
  }
}
