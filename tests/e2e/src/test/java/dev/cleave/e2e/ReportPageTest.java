package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** {@code report.html} in a real browser. */
class ReportPageTest {
  private static final String MARKUP = "<img src=x onerror=document.title=1><!--";

  private static Path onPath(String program) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(":", -1))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent(), program + " is not installed");
    return found.get();
  }

  private static ChromeDriver browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1300,1100",
                "--user-data-dir=" + Io.scratch());
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(onPath("chromedriver").toFile())
            .build(),
        options);
  }

  @Test
  void aRefusedBuildsPageHasThePathsAndDeclassifications() {
    App app =
        App.of(
            """
            @Trusted class Safe {
              @Secret static long pin = System.nanoTime();
              static long last() { return Enclave.declassify(pin % 10); }
              static long all() { return pin; }
            }
            public class Main { public static void main(String[] args) { Safe.last(); Safe.all(); } }
            """);
    app.build("--backend", "inline").refused();
    ChromeDriver page = browser();
    try {
      page.get(app.folder().resolve("dist.refused/report.html").toUri().toString());
      assertThat(page.findElement(By.id("leaks")).getText())
          .contains("Leaks (1)", "app.Safe#all()", "app.Safe.all(Main.java:4)");
      assertThat(page.findElement(By.id("declassifications")).getText())
          .contains("app.Safe.last(Main.java:3)");
      assertThat(page.findElement(By.id("sources")).getText()).contains("pin");
    } finally {
      page.quit();
    }
  }

  @Test
  void aScriptsSidesStandOnItsSourceWhichStaysText() {
    ChromeDriver page = browser();
    try {
      page.get(ScriptCommandTest.reportPage().toUri().toString());
      assertThat(page.findElements(By.cssSelector(".part.trusted")))
          .anySatisfy(
              part ->
                  assertThat(part.getText())
                      .contains("6  const pin = secret(SALT.length + •••);", "it marks a secret"));
      assertThat(page.findElement(By.id("scripts")).getText())
          .contains("</script><img src=x>", "js-language");
      assertThat(page.findElements(By.tagName("img"))).isEmpty();
    } finally {
      page.quit();
    }
  }

  @Test
  void aReviewerCanExploreItAndNamesStayText() {
    App app =
        App.of(
                """
                record Token(String id) {}
                class Helper { static int twice(int n) { return 2 * n; } }
                @Untrusted class Log { static void note() {} }
                @Trusted class Safe { static int count(Object token) { Log.note(); return Helper.twice(System.getenv().size()); } }
                public class Main { public static void main(String[] args) { Safe.count(new Token("t")); } }
                """)
            .configured("[grants]\nread = ['/</script>" + MARKUP + "{{code}}']");
    Path jar = Io.copy(app.jar(), app.folder().resolve(MARKUP + ".jar"));
    Command.cleave("build", jar, "--backend", "inline", "--out", app.dist()).run().succeeded();
    ChromeDriver page = browser();
    try {
      page.get(app.dist().resolve("report.html").toUri().toString());
      assertThat(page.findElement(By.id("identity")).getText())
          .contains(app.measurement(), "protects nothing");
      assertThat(page.findElement(By.id("grants")).getText())
          .contains("/</script>" + MARKUP + "{{code}}");
      assertThat(page.findElement(By.id("warnings")).getText())
          .contains("Main.java:4", "no environment");
      assertThat(page.findElement(By.id("calls-out")).getText()).contains("app.Log#note()");
      page.findElement(By.cssSelector("#entries summary")).click();
      assertThat(page.findElement(By.cssSelector("#entries table")).getText())
          .isEqualTo("parameter 1 app.Token\nparameter 1 > id java.lang.String");

      page.findElement(By.cssSelector(".tile[title^='<img']")).click();
      assertThat(page.findElement(By.id("crumbs")).getText())
          .isEqualTo("Enclave › " + MARKUP + ".jar");
      page.findElement(By.cssSelector(".tile[title^='Helper']")).click();
      assertThat(page.findElement(By.className("chain")).getText())
          .contains("the host calls app.Safe#count", "app.Safe.count(Main.java:4)");

      page.findElement(By.id("search")).sendKeys("TWICE");
      page.findElement(By.cssSelector("#detail .link")).click();
      assertThat(page.findElement(By.cssSelector("#detail h3")).getText())
          .isEqualTo("app.Helper#twice(int)");
      assertThat(page.findElements(By.tagName("img"))).isEmpty();
      assertThat(page.getTitle()).isEqualTo("Cleave report");
    } finally {
      page.quit();
    }
  }
}
