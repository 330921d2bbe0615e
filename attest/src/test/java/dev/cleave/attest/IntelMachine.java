package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import java.security.KeyPair;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;

/** Plays Intel and one of its machines. As it starts, its quote is acceptable. */
final class IntelMachine {
  enum Format {
    SGX_3(3, 1),
    TDX_4(4, 2),
    TDX_5(5, 3),
    SGX_4(4, 1),
    SGX_5(5, 1),
    TDX_5_WITH_OLD_BODY(5, 2);

    final int version;
    final int bodyType;

    Format(int version, int bodyType) {
      this.version = version;
      this.bodyType = bodyType;
    }

    boolean isTdx() {
      return bodyType > 1;
    }
  }

  static final Holder ROOT = Holder.root("Test SGX Root", Holder.p256("root"));
  static final Holder CA = ROOT.authority("Test PCK CA", Holder.p256("ca"));
  static final Holder SIGNER = ROOT.leaf("Test TCB Signing", Holder.p256("signer"), Map.of());
  static final Holder PCK = pck(CA, platform(5, 13));
  static final long SEPT_VE_DISABLE = 1L << 28;

  private static final String SGX = "1.2.840.113741.1.13.1";
  private static final String FMSPC = "00906ED50000";
  private static final KeyPair ATTESTATION_KEY = Holder.p256("attestation");

  final Format format;
  Holder pck = PCK;
  List<byte[]> chain = List.of(PCK.der(), CA.der(), ROOT.der());

  long enclaveFlags = 0x05;
  long tdAttributes = SEPT_VE_DISABLE;
  String launchSvn = "060103";
  String currentSvn = "060103";
  int moduleSigner;
  int seamAttributes;
  int serviceTd;
  byte[] reportData = data();
  UnaryOperator<byte[]> editSigned = UnaryOperator.identity();

  int qeSigner = 0x8c;
  int qeProduct = 1;
  int qeSvn = 8;
  int qeMiscSelect;
  long qeFlags = 0x15;

  String status = "UpToDate";
  String olderQeStatus = "OutOfDate";
  Holder signer = SIGNER;
  Instant issued = Holder.ISSUED;
  UnaryOperator<String> editTcbInfo = UnaryOperator.identity();
  UnaryOperator<String> editIdentity = UnaryOperator.identity();

  private IntelMachine(Format format) {
    this.format = format;
  }

  static IntelMachine of(Format format, Consumer<IntelMachine> change) {
    IntelMachine machine = new IntelMachine(format);
    change.accept(machine);
    return machine;
  }

  static Sample sample(Format format, Consumer<IntelMachine> change) {
    return of(format, change).sample();
  }

  static Sample sample(Format format) {
    return new IntelMachine(format).sample();
  }

  Sample sample() {
    Map<String, byte[]> files = new HashMap<>();
    files.put("tcb-info.json", response("tcbInfo", tcbInfo()));
    files.put("identity.json", response("enclaveIdentity", identity()));
    files.put("signer.der", signer.der());
    files.put("root.crl", ROOT.crl(issued, Sample.NEXT_UPDATE, List.of()));
    files.put("pck.crl", CA.crl(issued, Sample.NEXT_UPDATE, List.of()));
    return new Sample(quote(), files, List.of(ROOT.certificate()));
  }

  void certify(Holder leaf, Holder issuer) {
    pck = leaf;
    chain = List.of(leaf.der(), issuer.der(), ROOT.der());
  }

  static Holder pck(Holder issuer, byte[] extension) {
    return issuer.leaf("Test PCK", Holder.p256("pck"), Map.of(SGX, extension));
  }

  /** The SGX extension of a platform whose last component and PCE have these versions. */
  static byte[] platform(int lastComponent, int pceSvn) {
    List<ASN1Encodable> tcb = new ArrayList<>();
    for (int i = 1; i <= 16; i++) {
      tcb.add(pair(".2." + i, new ASN1Integer(i == 16 ? lastComponent : 5)));
    }
    tcb.add(pair(".2.17", new ASN1Integer(pceSvn)));
    ASN1Encodable[] members = {
      pair(".2", new DERSequence(tcb.toArray(ASN1Encodable[]::new))),
      pair(".3", new DEROctetString(new byte[2])),
      pair(".4", new DEROctetString(Wire.big().hex(FMSPC).done()))
    };
    return Unchecked.get(() -> new DERSequence(members).getEncoded());
  }

  private static ASN1Encodable pair(String arcs, ASN1Encodable value) {
    return new DERSequence(new ASN1Encodable[] {new ASN1ObjectIdentifier(SGX + arcs), value});
  }

  /** The header and the body. */
  byte[] signed() {
    Wire out =
        Wire.little()
            .number(2, format.version)
            .number(2, 2)
            .number(4, format.isTdx() ? 0x81 : 0)
            .at(12)
            .hex("939a7233f79c4ca9940a0db3957f0607")
            .at(48);
    byte[] body = format.isTdx() ? tdReport() : report(0, enclaveFlags, 0x51, 7, 3, reportData);
    return (format.version == 5 ? out.number(2, format.bodyType).sized(4, body) : out.bytes(body))
        .done();
  }

  byte[] quote() {
    byte[] signed = editSigned.apply(signed());
    byte[] encoded = ATTESTATION_KEY.getPublic().getEncoded();
    byte[] key = Arrays.copyOfRange(encoded, encoded.length - 64, encoded.length);
    byte[] authentication = Wire.filled(32, 0xad);
    byte[] binding = Wire.sha256(Wire.little().bytes(key).bytes(authentication).done());
    byte[] report = report(qeMiscSelect, qeFlags, qeSigner, qeProduct, qeSvn, binding);
    Wire certificates = Wire.little();
    chain.forEach(der -> certificates.bytes(Holder.pem("CERTIFICATE", der)));
    byte[] endorsement =
        Wire.little()
            .bytes(report)
            .bytes(sign(pck.keys(), report))
            .sized(2, authentication)
            .number(2, chain.isEmpty() ? 3 : 5)
            .sized(4, certificates.zeros(1).done())
            .done();
    Wire proof = Wire.little().bytes(sign(ATTESTATION_KEY, signed)).bytes(key);
    if (format.version > 3) {
      proof.number(2, 6).number(4, endorsement.length);
    }
    return Wire.little().bytes(signed).sized(4, proof.bytes(endorsement).done()).done();
  }

  static byte[] data() {
    return "a nonce".getBytes(UTF_8);
  }

  private static byte[] report(
      int miscSelect, long flags, int signer, int product, int svn, byte[] data) {
    return Wire.little()
        .at(16)
        .number(4, miscSelect)
        .at(48)
        .number(8, flags)
        .number(8, 0xe7)
        .bytes(Wire.filled(32, 0xe1))
        .at(128)
        .bytes(Wire.filled(32, signer))
        .at(256)
        .number(2, product)
        .number(2, svn)
        .at(320)
        .bytes(data)
        .at(384)
        .done();
  }

  private byte[] tdReport() {
    Wire out =
        Wire.little()
            .hex(launchSvn)
            .at(64)
            .bytes(Wire.filled(48, moduleSigner))
            .number(8, seamAttributes)
            .number(8, tdAttributes)
            .at(136)
            .bytes(Wire.filled(48, 0x7d))
            .at(328);
    IntStream.range(0, 4).forEach(i -> out.bytes(Wire.filled(48, 0xa0 + i)));
    out.bytes(reportData).at(584);
    if (format.bodyType == 3) {
      out.hex(currentSvn).at(600).bytes(Wire.filled(48, serviceTd));
    }
    return out.done();
  }

  /** Has two levels: 5 with PCE 13, which has the chosen status, and 3 with PCE 11. */
  String tcbInfo() {
    String module =
        "'mrsigner':'%s','attributes':'%s','attributesMask':'%s'"
            .formatted("0".repeat(96), "0".repeat(16), "F".repeat(16));
    String modules =
        ",'tdxModule':{%s},'tdxModuleIdentities':[{'id':'TDX_01',%s,'tcbLevels':[%s,%s,%s]}]"
            .formatted(
                module, module, level(6, "UpToDate"), level(4, "OutOfDate"), level(2, "Revoked"));
    return editTcbInfo.apply(
        document(
            format.isTdx() ? "TDX" : "SGX",
            3,
            "'fmspc':'%s','pceId':'0000','tcbType':0,'tcbLevels':[%s,%s]%s"
                .formatted(
                    FMSPC,
                    level(5, 13, List.of(6, 0, 3), status, "TEST-SA-1"),
                    level(3, 11, List.of(4, 0, 2), "OutOfDate", "TEST-SA-2"),
                    format.isTdx() ? modules : "")));
  }

  String identity() {
    return editIdentity.apply(
        document(
            format.isTdx() ? "TD_QE" : "QE",
            2,
            "'miscselect':'00000000','miscselectMask':'FFFFFFFF',"
                + "'attributes':'11%s','attributesMask':'FB%s%s',"
                    .formatted("0".repeat(30), "F".repeat(14), "0".repeat(16))
                + "'mrsigner':'%s','isvprodid':1,'tcbLevels':[%s,%s]"
                    .formatted("8C".repeat(32), level(8, "UpToDate"), level(6, olderQeStatus))));
  }

  private String document(String id, int version, String members) {
    return "{'id':'%s','version':%d,'issueDate':'%s','nextUpdate':'%s',%s}"
        .formatted(id, version, issued, Sample.NEXT_UPDATE, members)
        .replace('\'', '"');
  }

  private String level(int sgx, int pceSvn, List<Integer> tdx, String status, String advisory) {
    String tdxMember =
        ",'tdxtcbcomponents':" + svns(IntStream.range(0, 16).map(i -> i < 3 ? tdx.get(i) : 0));
    return "{'tcb':{'sgxtcbcomponents':%s,'pcesvn':%d%s},'tcbStatus':'%s','advisoryIDs':['%s']}"
        .formatted(
            svns(IntStream.range(0, 16).map(i -> sgx)),
            pceSvn,
            format.isTdx() ? tdxMember : "",
            status,
            advisory);
  }

  private static String svns(IntStream versions) {
    return versions.mapToObj(svn -> "{'svn':" + svn + "}").collect(joining(",", "[", "]"));
  }

  private static String level(int svn, String status) {
    return "{'tcb':{'isvsvn':%d},'tcbStatus':'%s'}".formatted(svn, status);
  }

  /** A signed document as Intel's service returns it. */
  byte[] response(String member, String document) {
    return "{\"%s\":%s,\"signature\":\"%s\"}"
        .formatted(member, document, signatureOf(document))
        .getBytes(UTF_8);
  }

  String signatureOf(String document) {
    return Wire.toHex(sign(signer.keys(), document.getBytes(UTF_8)));
  }

  /** All the collateral in one file. */
  byte[] bundle() {
    JsonObject bundle = new JsonObject();
    Map.of("tcb_info", tcbInfo(), "qe_identity", identity())
        .forEach(
            (name, document) -> {
              bundle.addProperty(name, document);
              bundle.addProperty(name + "_signature", signatureOf(document));
              bundle.addProperty(name + "_issuer_chain", new String(signer.pem(), UTF_8));
            });
    Map<String, byte[]> files = sample().files();
    bundle.addProperty("root_ca_crl", Wire.toHex(files.get("root.crl")));
    bundle.addProperty("pck_crl", Wire.toHex(files.get("pck.crl")));
    bundle.addProperty("pck_crl_issuer_chain", new String(CA.pem(), UTF_8));
    return bundle.toString().getBytes(UTF_8);
  }

  Sample bundled() {
    return new Sample(quote(), Map.of("bundle.json", bundle()), List.of(ROOT.certificate()));
  }

  private static byte[] sign(KeyPair keys, byte[] message) {
    return Holder.sign(keys, "SHA256withECDSAinP1363Format", message);
  }
}
