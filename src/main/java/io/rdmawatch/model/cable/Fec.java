package io.rdmawatch.model.cable;

/** A link's forward error correction. With physical-layer retransmission (PLR), what it cannot correct is sent again. */
public enum Fec {
    NONE("none", false),
    FIRE_CODE("Fire code", false),
    RS_528("RS(528,514)", false),
    RS_271("RS(271,257)", false),
    RS_272("RS(272,258)", false),
    /** Also called KP4. */
    RS_544("RS(544,514)", false),
    RS_271_PLR("RS(271,257)+PLR", true),
    RS_272_PLR("RS(272,258)+PLR", true),
    RS_288_PLR("RS(288,258)+PLR", true),
    RS_544_PLR("RS(544,514)+PLR", true),
    RS_546_PLR("RS(546,516)+PLR", true),
    UNKNOWN("unknown", false);

    public final String title;
    final boolean retransmits;

    Fec(String title, boolean retransmits) {
        this.title = title;
        this.retransmits = retransmits;
    }
}
