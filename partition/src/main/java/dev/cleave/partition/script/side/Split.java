package dev.cleave.partition.script.side;

import com.google.gson.annotations.SerializedName;
import java.util.List;

/**
 * Where each unit and variable of an {@link Outline} goes. As JSON it tells a front end what to
 * write.
 *
 * @param hostMembers the only names that the host may use on the enclave's objects
 */
public record Split(
    Mode mode,
    List<Placed> units,
    List<Homed> variables,
    List<String> hostMembers,
    List<String> enclaveMembers) {

  public enum Mode {
    @SerializedName("split")
    SPLIT,
    /** All of it is inside, for Java to call. */
    @SerializedName("enclosed")
    ENCLOSED,
    @SerializedName("trace")
    TRACE,
    @SerializedName("plain")
    PLAIN
  }

  /** In the order in which a unit may be raised. */
  public enum Trust {
    @SerializedName("untrusted")
    UNTRUSTED,
    @SerializedName("neutral")
    NEUTRAL,
    @SerializedName("trusted")
    TRUSTED
  }

  public enum Home {
    @SerializedName("host")
    HOST,
    @SerializedName("enclave")
    ENCLAVE,
    /** Each side that needs it has its own. */
    @SerializedName("both")
    BOTH
  }

  /** If it is {@code called}, the side that lacks it has a proxy. */
  public record Placed(Trust side, String reason, boolean host, boolean enclave, boolean called) {}

  /**
   * Where a variable lives.
   *
   * @param secret whether all that it ever holds is secret
   * @param fetched whether the other side reads it
   * @param stable whether a copy holds until the host's outermost call ends
   */
  public record Homed(Home home, boolean secret, boolean fetched, boolean stable) {}

  public Split in(Mode other) {
    return new Split(other, units, variables, hostMembers, enclaveMembers);
  }
}
