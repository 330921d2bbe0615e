package programs.neutralbase.base;

/** A neutral class with state, a template method and protected members for another package. */
public abstract class Report {
  protected int renderings;
  private String title;

  protected Report(String title) {
    System.out.println("opening " + title);
    this.title = title;
  }

  protected abstract String body();

  protected String footer() {
    return "copy " + renderings;
  }

  public String render() {
    renderings++;
    return title + ": " + body() + " (" + footer() + ")";
  }

  public String title() {
    return title;
  }

  public void rename(String newTitle) {
    title = newTitle;
  }

  @Override
  public String toString() {
    return "report '" + title + "'";
  }
}
