# Retail releases whose tables are not mapped. Source: No-Intro, list of 2026-08-01; no image was examined.
- {id: japan, name: Estpolis Denki II (Japan), size: 2621440, md5: 18567d21df6a95a7b52029d250bac721}
- {id: europe, name: Lufia (Europe), size: 2621440, md5: 0be6b99c33cfdcc4f0ca6172afb7683d}
- {id: germany, name: Lufia (Germany), size: 3145728, md5: 8607561b2d3175b949ebd899aa12052b}
- {id: netherlands, name: Lufia (Netherlands), size: 3145728, md5: e5ba6b230aa1e4986b7cd3906c63b170}
- {id: spain, name: Lufia (Spain), size: 3145728, md5: 35505a978cf25e99c38806b634ff4bd0}
