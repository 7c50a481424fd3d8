package dev.swapload.row;

/** Loads a date column. */
final class DateSink extends ColumnSink {
  private final TemporalParser parser =
      new TemporalParser(this, "a valid date in the form YYYY-MM-DD");

  DateSink(TargetColumn column, RowWriter writer) {
    super(column, writer);
  }

  @Override
  public void pushDate(int epochDay) {
    Temporals.checkDate(epochDay, this);
    writer.writeDate(epochDay);
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    parser.pushDated(utf8, offset, length);
  }
}
