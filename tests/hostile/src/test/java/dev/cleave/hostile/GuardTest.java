package dev.cleave.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.boundary.Message;
import dev.cleave.hostile.app.Ledger;
import dev.cleave.hostile.app.Listener;
import dev.cleave.hostile.app.Vault;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each guard refuses its bad call, and the enclave then serves an honest one. */
@Timeout(60)
class GuardTest {
  private static final String NO_OBJECT = "the handle names no object";
  private static final String OTHER_KIND = "the handle was issued for another type";

  private RawHost host;

  @BeforeEach
  void start() throws Exception {
    host = RawHost.ofImage();
  }

  @AfterEach
  void stop() {
    host.close();
  }

  @Test
  void aListOfStringsRefusesAnotherClassBeforeItsCodeRuns() throws Exception {
    int before = RawHost.gadgetsBuilt();
    refused(Body.call("#names(").list(2).string("a").gadget(), "Gadget is not among");
    assertThat(RawHost.gadgetsBuilt()).isEqualTo(before);

    returned(Body.call("#both(").list(1).gadget().list(0));
    assertThat(RawHost.gadgetsBuilt()).isEqualTo(before + 1);
  }

  @Test
  void aBackReferenceIsCheckedForItsNewPlace() throws Exception {
    returned(Body.call("#both(").list(1).string("a").repeat(0));
    refused(Body.call("#both(").list(1).gadget().repeat(0), "Gadget is not among");
    refused(Body.call("#both(").list(1).gadget().list(1).repeat(1), "Gadget is not among");
    refused(Body.call("#both(").list(1).repeat(0).repeat(0), "ArrayList is not among");
    refused(Body.call("#both(").list(1).tag(Integer.class).int32(1).repeat(0), "Integer");
    refused(Body.call("#both(").list(0).repeat(1), "an object that it does not hold");
  }

  @Test
  void anObjectParameterTakesOnlyWhatTheProgramPasses() throws Exception {
    returned(Body.call("#redeem(").token());
    refused(Body.call("#redeem(").gadget(), "Gadget is not among");
    refused(Body.call("#redeem(").string("token"), "String is not among");
  }

  @Test
  void aRecordKeepsItsInvariant() throws Exception {
    refused(Body.call("#width(").range(2, 1), "IllegalArgumentException");
    refused(Body.call("#ranges(").map(1).string("a").range(2, 1), "IllegalArgumentException");
  }

  @Test
  void anInOutListAndAnExceptionAreCheckedToo() throws Exception {
    assertThat(text(returned(Body.call("#append(").list(0)))).contains("entry 0");
    refused(Body.call("#append(").list(1).gadget(), "Gadget is not among");
    Message thrown = host.call(Body.call("#rethrow(").rejected().nothing());
    assertThat(thrown.kind()).isEqualTo(Message.THROW);
    refused(Body.call("#rethrow(").rejected().gadget(), "Gadget is not among");
    refused(Body.call("#rethrow(").rejected().repeat(0), "a cycle runs only through");
  }

  @Test
  void aMalformedCallIsRefused() throws Exception {
    refused(Body.call("#width(").range(1, 2).int32(0), "bytes left over");
    refused(Body.call("#width("), "cut short");
    refused(Body.call("#names(").list(Integer.MAX_VALUE), "more objects than it can hold");
    refused(Body.call("Listener#count("), "there is no entry");
    refused(new Body(Message.CALL, Integer.MAX_VALUE), "there is no entry");
    refused(new Body(Message.CALL, Integer.MIN_VALUE), "there is no entry");
  }

  @Test
  void aForgedHandleNamesNothing() throws Exception {
    long vault = create("Vault");
    returned(Body.call("#ping(").int64(vault));
    for (long forged : new long[] {0, -1, vault + 1, vault + (1 << 24), vault & 0xff_ffff}) {
      refused(Body.call("#ping(").int64(forged), NO_OBJECT);
    }
  }

  @Test
  void aHandleDoesNotPassForAnotherClass() throws Exception {
    long vault = create("Vault");
    returned(Body.call("#audit(").tag(Ledger.class).int64(create("Ledger")));
    refused(Body.call("#audit(").tag(Ledger.class).int64(vault), "the handle does not name a");
    refused(Body.call("#audit(").tag(Vault.class).int64(vault), "Vault is not among");
    refused(Body.call("#balance(").int64(vault), "ClassCastException");
  }

  @Test
  void trustedAndLiveHandlesDoNotPassForEachOther() throws Exception {
    Message reply = returned(Body.call("#greeter("));
    reply.readChar();
    long supplier = reply.readLong();
    assertThat(text(returned(Body.call(">#get(").int64(supplier)))).contains("hello");
    refused(Body.call(">#get(").int64(create("Vault")), OTHER_KIND);
    refused(Body.call("#ping(").int64(supplier), OTHER_KIND);
    refused(Body.call("#audit(").tag(Ledger.class).int64(supplier), OTHER_KIND);
  }

  @Test
  void aReleasedHandleStaysDeadWhenItsSlotIsReused() throws Exception {
    long vault = create("Vault");
    refused(release(vault, 2), "released more often");
    refused(release(vault, -1), "released more often");
    returned(release(vault, 1));
    refused(Body.call("#ping(").int64(vault), NO_OBJECT);
    returned(Body.call("#ping(").int64(create("Vault")));
    refused(Body.call("#ping(").int64(vault), NO_OBJECT);
    refused(release(vault, 1), NO_OBJECT);
  }

  @Test
  void theMessageLimitHolds() throws Exception {
    returned(Body.call("#length(").bytes(Image.MESSAGE_BYTES - 64));
    refused(Body.call("#length(").bytes(Image.MESSAGE_BYTES), "raise message");
    refused(Body.call("#names(").list(1).string("a".repeat(Image.MESSAGE_BYTES)), "raise message");
  }

  @Test
  void theObjectLimitHolds() throws Exception {
    returned(nulls(Image.OBJECTS));
    refused(nulls(Image.OBJECTS + 1), "raise objects");
  }

  @Test
  void theDepthLimitHolds() throws Exception {
    returned(Body.call("#echo(").graph(Graphs.chain(Image.DEPTH)));
    refused(Body.call("#echo(").graph(Graphs.chain(Image.DEPTH + 1)), "raise depth");
  }

  @Test
  void theHandleLimitHolds() throws Exception {
    long last = 0;
    for (int i = 0; i < Image.HANDLES; i++) {
      last = create("Ledger");
    }
    refused(Body.call("Ledger#<init>"), "raise handles");
    returned(release(last, 1));
    create("Ledger");
  }

  @Test
  void theThreadLimitHolds() throws Exception {
    List<Message> blocked = new ArrayList<>();
    for (int i = 0; i < Image.THREADS; i++) {
      host.send(Body.call("#poll(").live(Listener.class, 1), 10 + i);
      blocked.add(host.next());
    }
    assertThat(blocked).allMatch(message -> message.kind() == Message.CALL);
    assertRefusal(host.call(honest()), "raise threads");
    for (Message callOut : blocked) {
      host.answer(callOut, new Body(Message.RETURN, callOut.entry()).int32(1));
      assertThat(host.next().kind()).isEqualTo(Message.RETURN);
    }
    // A worker counts as busy until a moment after its reply.
    while (host.call(honest()).kind() != Message.RETURN) {
      Thread.sleep(10);
    }
  }

  @Test
  void aReplyOfTheWrongClassFailsTheCallOut() throws Exception {
    int before = RawHost.gadgetsBuilt();
    assertThat(callOut("#fetch(", reply().token()).kind()).isEqualTo(Message.RETURN);
    failed("#fetch(", reply().gadget(), "Gadget is not among");
    failed("#fetch(", new Body(Message.THROW, 0).gadget(), "Gadget is not among");
    assertThat(RawHost.gadgetsBuilt()).isEqualTo(before);
  }

  @Test
  void aShortOrUnknownReplyFailsTheCallOut() throws Exception {
    assertThat(callOut("#poll(", reply().int32(5)).readInt()).isEqualTo(5);
    failed("#poll(", reply().nothing(), "the reply is malformed");
    failed("#fetch(", reply(), "cut short");
    failed("#poll(", new Body((byte) 99, 0).int32(5), "the reply is malformed");
    failed("#poll(", new Body(Message.THROW, 0).nothing(), "NullPointerException");
  }

  @Test
  void aCallBackInDuringAServiceClosesTheChannel() throws Exception {
    int before = RawHost.gadgetsBuilt();
    // Once half of the handles are taken, the enclave asks the host to collect.
    Message message;
    do {
      host.send(Body.call("Ledger#<init>"), 1);
      message = host.next();
    } while (message.kind() == Message.RETURN);
    assertThat(RawHost.isCallOf(RawHost.COLLECT, message)).isTrue();

    host.answer(message, Body.call("#both(").list(1).gadget().list(0));
    assertThat(host.awaitLoss()).hasMessage("the peer called back from a service");
    assertThat(RawHost.gadgetsBuilt()).isEqualTo(before);
  }

  private static Body honest() {
    return Body.call("#width(").range(1, 4);
  }

  private static Body reply() {
    return new Body(Message.RETURN, 0);
  }

  private static Body release(long handle, long count) {
    return new Body(Message.CALL, RawHost.RELEASE).int64(handle).int64(count);
  }

  private static Body nulls(int count) {
    Body body = Body.call("#names(").list(count);
    for (int i = 0; i < count; i++) {
      body.nothing();
    }
    return body;
  }

  private long create(String type) throws Exception {
    return returned(Body.call(type + "#<init>")).readLong();
  }

  /** Calls an entry that calls a listener, gives that the reply, and returns the entry's own. */
  private Message callOut(String entry, Body reply) throws Exception {
    Message callOut = host.call(Body.call(entry).live(Listener.class, 1));
    assertThat(callOut.kind()).as(text(callOut)).isEqualTo(Message.CALL);
    host.answer(callOut, reply);
    return host.next();
  }

  private void failed(String entry, Body reply, String reason) throws Exception {
    Message outcome = callOut(entry, reply);
    assertThat(outcome.kind()).as(text(outcome)).isEqualTo(Message.THROW);
    assertThat(text(outcome)).contains(reason);
    assertThat(returned(honest()).readInt()).isEqualTo(3);
  }

  private Message returned(Body call) throws Exception {
    Message reply = host.call(call);
    assertThat(reply.kind()).as(text(reply)).isEqualTo(Message.RETURN);
    return reply;
  }

  private void refused(Body call, String reason) throws Exception {
    assertRefusal(host.call(call), reason);
    assertThat(returned(honest()).readInt()).isEqualTo(3);
  }

  private static void assertRefusal(Message reply, String reason) {
    assertThat(reply.kind()).as(text(reply)).isEqualTo(Message.REFUSE);
    assertThat(reply.readString()).contains(reason);
  }

  private static String text(Message message) {
    return new String(message.array(), 0, message.length(), StandardCharsets.ISO_8859_1);
  }
}
