package libraries.protobuf;

import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import dev.cleave.Trusted;

/** Generated and dynamic messages are written, parsed and printed. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run("gold"));
  }
}

@Trusted
final class Inside {
  static String run(String tier) throws InvalidProtocolBufferException {
    Struct struct =
        Struct.newBuilder()
            .putFields("tier", Value.newBuilder().setStringValue(tier).build())
            .build();
    Timestamp time = Timestamp.newBuilder().setSeconds(12).setNanos(34).build();
    String text =
        Struct.parseFrom(struct.toByteArray())
            + " "
            + DynamicMessage.parseFrom(Timestamp.getDescriptor(), time.toByteString());
    try {
      return text + Struct.parseFrom(new byte[] {10, 99}).getFieldsCount();
    } catch (InvalidProtocolBufferException e) {
      return text + e.getMessage();
    }
  }
}
