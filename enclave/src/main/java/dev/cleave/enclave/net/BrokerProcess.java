package dev.cleave.enclave.net;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Linux;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;

/** The {@link Broker} of an enclave that is a process, as a companion. It holds no secret. */
public final class BrokerProcess implements Broker.Route {
  private BrokerProcess() {}

  public static void main(String[] args) throws IOException {
    Companion.begin(Companion.BROKER);
    Broker.serve(Grants.read(new File(".")), new BrokerProcess());
    Linux.exit(0);
  }

  @Override
  public List<InetAddress> resolve(String name) throws IOException {
    return List.of(InetAddress.getAllByName(name));
  }
}
