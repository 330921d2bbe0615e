package dev.cleave.benchmarks;

import dev.cleave.benchmarks.peer.RmiPeer;
import dev.cleave.benchmarks.subject.Order;
import java.rmi.RemoteException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A list of a thousand records, there and back. */
@State(Scope.Thread)
public class EchoList {
  List<Order> orders = Order.samples(1000);

  @Benchmark
  public List<Order> cleave(Split split) {
    return split.subject.echoAll(orders);
  }

  @Benchmark
  public List<Order> rmi(RmiPeer peer) throws RemoteException {
    return peer.stub().echoAll(orders);
  }
}
