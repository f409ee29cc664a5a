package dev.gyre.trace.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Writes one HTML file that holds the viewer and one or more traces, and loads nothing. */
public final class Page {
  /**
   * A trace on the page.
   *
   * @param jsonLines from {@link JsonLines#toBytes} or {@link SavedTrace#read}
   * @param event the index in the trace's events at which it opens
   */
  @SuppressWarnings("ArrayRecordComponent") // Tabs are never compared, and a copy would be large.
  public record Tab(String title, byte[] jsonLines, int event) {}

  private static final String SLOT = "<!--traces-->";
  private static final int COMPRESS_FROM = 500_000;

  private Page() {}

  public static void write(List<Tab> tabs, OutputStream out) throws IOException {
    write("page.html", tabs, out);
  }

  /** Puts the traces in another of the viewer's pages, such as suite.html. */
  public static void write(String page, List<Tab> tabs, OutputStream out) throws IOException {
    String template;
    try (InputStream built = Page.class.getResourceAsStream(page)) {
      template =
          new String(requireNonNull(built, "The viewer was not built.").readAllBytes(), UTF_8);
    }
    int slot = template.indexOf(SLOT);
    out.write(template.substring(0, slot).getBytes(UTF_8));
    for (Tab tab : tabs) {
      out.write(embed(tab).getBytes(UTF_8));
    }
    out.write(template.substring(slot + SLOT.length()).getBytes(UTF_8));
  }

  /** In JSON a "&lt;" can only be inside a string, where it has an escape that ends no element. */
  private static String embed(Tab tab) throws IOException {
    boolean large = tab.jsonLines().length >= COMPRESS_FROM;
    String body =
        large
            ? Base64.getEncoder().encodeToString(pack(tab.jsonLines()))
            : new String(tab.jsonLines(), UTF_8).replace("<", "\\u003c");
    String title = tab.title().replace("&", "&amp;").replace("\"", "&quot;").replace("<", "&lt;");
    return "<script type=\"application/x-gyre-trace\" data-title=\""
        + title
        + "\" data-event=\""
        + tab.event()
        + (large ? "\" data-gzip>" : "\">")
        + body
        + "</script>\n";
  }

  private static byte[] pack(byte[] jsonLines) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      Packed.write(jsonLines, out);
    }
    return packed.toByteArray();
  }
}
