package dev.cleave.benchmarks;

import dev.cleave.benchmarks.peer.RmiPeer;
import dev.cleave.benchmarks.subject.Order;
import java.rmi.RemoteException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A record of ten fields, there and back. */
@State(Scope.Thread)
public class EchoRecord {
  Order order = Order.sample(1);

  @Benchmark
  public Order cleave(Split split) {
    return split.subject.echo(order);
  }

  @Benchmark
  public Order rmi(RmiPeer peer) throws RemoteException {
    return peer.stub().echo(order);
  }
}
