package dev.gyre.node.messaging;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Kind;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.SharedMemory;
import dev.gyre.node.engine.wire.MovedBuffer;
import dev.gyre.node.engine.wire.ValueReader;
import dev.gyre.node.engine.wire.ValueWriter;
import dev.gyre.node.kernel.Host;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value and what is transferred with it, in a form that any thread can take in. */
public final class Parcel {
  private static final int ENCLOSED = 0;
  private static final int PACKED = 1;

  /** What a trace calls its arrival. */
  final String label;

  /** What has no form in bytes: buffers that are moved or shared, and Java's own objects. */
  private final List<Object> enclosures = new ArrayList<>(0);

  private final int sender;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private int values;
  private volatile boolean wasOpened;

  /** What JavaScript says of the objects that are its own classes'. See parcel.js. */
  record Advice(Object formOf, Object refuse, boolean seesAll) {}

  private Parcel(String label, int sender) {
    this.label = label;
    this.sender = sender;
  }

  /** Returns one whose value is an ArrayBuffer over {@code contents}. */
  public static Parcel ofBytes(String label, byte[] contents) {
    Parcel parcel = new Parcel(label, -1);
    parcel.enclosures.add(contents);
    return parcel;
  }

  /** The ArrayBuffers among {@code transfers} are detached, unless this throws. */
  static Parcel pack(Host host, String label, Object value, List<Object> transfers, Advice advice) {
    Parcel parcel = new Parcel(label, host.place().number());
    ValueWriter writer = parcel.new Packing(host.realm(), advice).writer;
    List<Object> buffers = new ArrayList<>(transfers);
    buffers.removeIf(item -> Kind.of(item) != Kind.ARRAY_BUFFER);
    for (Object buffer : buffers) {
      writer.transfer(buffer, parcel.enclose(buffer));
    }
    writer.writeHeader();
    transfers.forEach(writer::write);
    writer.write(value);
    for (Object buffer : buffers) {
      // A getter may have detached it.
      if (!MovedBuffer.canTake(buffer)) {
        host.realm().call(advice.refuse(), null, buffer);
      }
    }
    for (int i = 0; i < buffers.size(); i++) {
      parcel.enclosures.set(i, MovedBuffer.take(buffers.get(i)));
    }
    parcel.values = transfers.size() + 1;
    parcel.bytes = writer.out.release();
    return parcel;
  }

  private int enclose(Object enclosure) {
    enclosures.add(enclosure);
    return enclosures.size() - 1;
  }

  /**
   * Returns what was transferred, and last the value.
   *
   * @param resident any function of the realm that they are to belong to
   */
  List<Object> unpack(Host host, Object revive, Object resident) {
    wasOpened = true;
    if (values == 0) {
      return enclosures;
    }
    ValueReader reader = new Unpacking(host, revive, resident).reader;
    reader.readHeader();
    List<Object> all = new ArrayList<>(values);
    while (all.size() < values) {
      all.add(reader.read());
    }
    return all;
  }

  public void discardIfUnopened(Host host) {
    if (!wasOpened) {
      discard(host);
    }
  }

  /** Closes the ports that it holds, since nobody will take them. */
  public void discard(Host host) {
    for (Object enclosure : enclosures) {
      if (enclosure instanceof End end) {
        end.close(host, true);
      }
    }
  }

  private final class Packing implements ValueWriter.Rules {
    final ValueWriter writer = new ValueWriter(this);
    private final Realm realm;
    private final Advice advice;

    Packing(Realm realm, Advice advice) {
      this.realm = realm;
      this.advice = advice;
    }

    @Override
    public @Nullable Runnable hostForm(Object object, Kind kind) {
      if (kind == Kind.TYPED_ARRAY || kind == Kind.DATA_VIEW) {
        return null;
      }
      Arguments form = realm.ask(advice.formOf(), object);
      if (form.isNullish(0)) {
        return null;
      } else if (kind == Kind.PRIMITIVE) {
        return () -> writer.out.varint(ENCLOSED).varint(enclose(form.token(0, Object.class)));
      }
      return () -> {
        writer.out.varint(PACKED);
        writer.write(form.value(0));
      };
    }

    @Override
    public boolean seesAll() {
      return advice.seesAll();
    }

    @Override
    public long share(Object buffer) {
      return enclose(SharedMemory.of(buffer));
    }

    @Override
    public void refuse(Object value) {
      realm.call(advice.refuse(), null, value);
    }
  }

  private final class Unpacking implements ValueReader.Rules {
    final ValueReader reader;
    private final Host host;
    private final Object revive;
    private final Object resident;

    Unpacking(Host host, Object revive, Object resident) {
      this.reader = new ValueReader(bytes, this, resident);
      this.host = host;
      this.revive = revive;
      this.resident = resident;
    }

    @Override
    public Object readHostForm() {
      return reader.in.varint() == ENCLOSED
          ? host.realm().toJs(enclosures.get((int) reader.in.varint()))
          : host.realm().call(revive, null, reader.read());
    }

    @Override
    public Object buffer(long id) {
      Object enclosure = enclosures.get((int) id);
      if (enclosure instanceof MovedBuffer moved) {
        return moved.toBuffer(resident);
      } else if (sender != host.place().number()) {
        host.doubt("threads share memory, which they can reach between any two statements");
      }
      return ((SharedMemory) enclosure).toBuffer(host.realm());
    }
  }
}
