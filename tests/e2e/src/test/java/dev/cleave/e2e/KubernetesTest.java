package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The tokenizer's manifests, before a real API server. It has no nodes, so nothing runs. */
@Thorough
class KubernetesTest {
  private final Path folder = Io.scratch();
  private final String token = UUID.randomUUID().toString();
  private final int port = Tools.freePort();
  private final String store = "http://127.0.0.1:" + Tools.freePort();

  @Test
  void theRestrictedProfileAdmitsThePodAndNotOneWithACapability() {
    Tools.assume("etcd", "kube-apiserver", "kubectl", "openssl");
    try (Command.Running _ = etcd();
        Command.Running _ = apiServer()) {
      Io.await(() -> folder.resolve("apiserver.crt").toFile().exists());
      Io.await(() -> kubectl("get", "--raw=/readyz").status() == 0);
      kubectl("apply", "-f", Manifest.FOLDER.resolve("namespace.yaml")).succeeded();
      // A controller would make this.
      kubectl("create", "serviceaccount", "default").succeeded();
      assertThat(dryRun(Manifest.FOLDER).succeeded().out())
          .contains("deployment.apps/tokenizer created", "configmap/", "service/");

      // The profile is enforced on pods. Of a Deployment it only warns.
      Manifest pod = Manifest.pod();
      dryRun(asPod(pod)).succeeded();
      pod.at("initContainers.0.securityContext").fields().remove("capabilities");
      Result refused = dryRun(asPod(pod));
      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err())
          .contains("Forbidden", "violates PodSecurity \"restricted", "unrestricted capabilities");
    }
  }

  private Path asPod(Manifest spec) {
    return Io.write(
        folder.resolve("pod.json"),
        "{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"one\"}, \"spec\": %s}"
            .formatted(spec.json()));
  }

  private Result dryRun(Path manifests) {
    return kubectl(
        "apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", manifests);
  }

  /** It reads no configuration of the user's, so it can reach no other cluster. */
  private Result kubectl(Object... arguments) {
    return new Command("kubectl", "--kubeconfig=/dev/null", "--server=https://127.0.0.1:" + port)
        .with("--certificate-authority=apiserver.crt", "--token=" + token, "--cache-dir=cache")
        .with("--namespace=tokenizer", "--request-timeout=30s")
        .with(arguments)
        .in(folder)
        .run();
  }

  private Command.Running etcd() {
    String peer = "http://127.0.0.1:" + Tools.freePort();
    return new Command("etcd", "--data-dir=etcd", "--initial-cluster=default=" + peer)
        .with("--listen-client-urls=" + store, "--advertise-client-urls=" + store)
        .with("--listen-peer-urls=" + peer, "--initial-advertise-peer-urls=" + peer)
        .in(folder)
        .start();
  }

  private Command.Running apiServer() {
    new Command("openssl", "ecparam", "-genkey", "-name", "prime256v1", "-noout", "-out", "sa.key")
        .in(folder)
        .run()
        .succeeded();
    Io.write(folder.resolve("tokens.csv"), token + ",admin,1,system:masters\n");
    return new Command("kube-apiserver", "--etcd-servers=" + store, "--cert-dir=.")
        .with("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port=" + port)
        .with("--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24")
        .with("--token-auth-file=tokens.csv", "--authorization-mode=RBAC")
        .with("--service-account-key-file=sa.key", "--service-account-signing-key-file=sa.key")
        .with("--service-account-issuer=test")
        .in(folder)
        .start();
  }
}
