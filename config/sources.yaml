# Where each corpus comes from, pinned by commit and SHA-256. docs/data.md explains the fields
# and gives each corpus's credit and terms.
sources:
  newsgroups:
    url: https://codeload.github.com/tg44/Lucene_20news/tar.gz/3ac3ef878e0c56c7392d7af5f870e95a63aba1e3
    archive:
      root: Lucene_20news-3ac3ef878e0c56c7392d7af5f870e95a63aba1e3/20news/
      content_sha256: ff6e13d2ebba73d949e65c79b38a1415ec22812e2bc671f38a0b2688cb749b7d
    publisher:
      url: https://ndownloader.figshare.com/files/5975967
      sha256: 8f1b2514ca22a5ade8fbb9cfa5727df95fa587f4c87b786e15c759fa66d95610
  reuters:
    url: https://raw.githubusercontent.com/marius92mc/document-classification-reuters21578/16fcbe758eb7423fa53727d4ac5a3c1d366d8293/classification/data/{name}
    files:
      README.txt: eb669045dd883c56cb5a96da1848c3380bc6371894c5663709a46776e3262a96
      reut2-000.sgm: 9ff9bb40624ef992a03f62aace12e697dca1087abfd9b4d06aa787a6ad3e0687
      reut2-001.sgm: 1528e7e82d110d88d0234eb9619eadb7f9fd805711971df05975b92277dfdf4d
      reut2-002.sgm: 99f18068d0518952987dedd78c622e5c2a584e357d264d3754696c815f3e6628
      reut2-003.sgm: 78a3a8d7e04bc9d42c4614d5d5c60a4293dbe3f708df6fb5a71d9ef31f4b3fa3
      reut2-004.sgm: 726342c19a65873330b412378cd6a3f0d512035f5223146ddd60930c62eb6ff0
      reut2-005.sgm: d09de619b6dd2d047d5124681f6df90550abaf592020d1c1ce338ae9b91522e7
      reut2-006.sgm: b5535c0d66b01f4976f84621a4a795afbc00d2c4bd0a1b7ae426df6630fb361d
      reut2-007.sgm: aa706007ec84a03537a3921ca976d60e11b3f99e4b9e9b2d5c81dd384d2c2062
      reut2-008.sgm: a3994583694a00b7c744097c1d7eabfcf90f2e6650cc21663e46828035a336cb
      reut2-009.sgm: 29995f606dd1a9bdf907eacc9d879846c716860d9d9141676979474aaea39c7d
      reut2-010.sgm: 996df6008089bd09fa5b28a4d2eb0ee5f7b9d4601cde566fed3926ac82960fa3
      reut2-011.sgm: d3a2782015247d9c2bffb8926267827fdd449c70d619435ef01a25a1c56a53ca
      reut2-012.sgm: da31035d483851f2aebce5b66d779e5e2c0ac9dcfe098596c6d544e81c5604ab
      reut2-013.sgm: 8f7700bc0455fac3fcc12377ced4807b7df8aba1f21ecad059b9cc2b1cf0b8be
      reut2-014.sgm: ef936bd3e0f36cf722afa9a6957563549775af32e9e28b4f539c8737ceda83ab
      reut2-015.sgm: 6d3bcec73eff871b8a5403588af814c4e50a0de6bc25707480522ab836f74026
      reut2-016.sgm: be2f03a185fff70131f3b4fdbd6229b7ee2be077eba9691eaa597c8cfbda8812
      reut2-017.sgm: f370e610b4b1342e41a98e0c426a08541044bd1d7e539674f32372a6060b73b5
      reut2-018.sgm: a5f971bf25448e915781962309e669359a35fbcaf3017a806eca0590897f209a
      reut2-019.sgm: d3b07097fba2633d130b4914aceba671645985248943ce9e39c289315339dffb
      reut2-020.sgm: f6ad1b724125c202566c63b35ea0b5ee23881f8b7ed47a32829d5af05d8e860d
      reut2-021.sgm: 3f5196d32869723c9042aa5756805b4e90360f1f45ea17f4594fa0e2b3630b18
    publisher:
      url: https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz
      sha256: 3bae43c9b14e387f76a61b6d82bf98a4fb5d3ef99ef7e7075ff2ccbcf59f9d30
  sector:
    url: https://codeload.github.com/purplebuttercup/pattern-recognition/tar.gz/e0f16fe95523c37785983156bb9c60da0b2d4aea
    archive:
      root: pattern-recognition-e0f16fe95523c37785983156bb9c60da0b2d4aea/doc1/
      content_sha256: 79ec13d76854452dd9def0dd3d10c9e80038890fcb7784cbc38ce1d073415d3b
  dmoz:
    url: https://raw.githubusercontent.com/Matheusutino/text-embedding-classification-benchmark/6199f4b388c76c72b95cfa9d05d797d8dd1bed77/datasets/{name}
    files:
      Dmoz-Computers.csv: c75ed7d40ae3beaa6a6454f947596afccce11b7581bb9f834474854546cf5b2f
      Dmoz-Health.csv: 66b5eb913616534bbb330ae5e584fa9654ed30135df14cc36bae54b1d2607048
      Dmoz-Science.csv: 9236e0061d920c6d82ef5797ef1942d1baaaac58042aae39fc004bf163c0bc44
      Dmoz-Sports.csv: e001b99f6ca1e5ab0339da8196121810260b3c21e250a2da47ad3c19ee2e5cab
  banking77:
    url: https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data/{name}
    files:
      train.csv: b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b
      test.csv: d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d
  clinc150:
    url: https://raw.githubusercontent.com/clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de/data/{name}
    files:
      data_full.json: 36923c3705a59e08fe9c3883d8bc2dd966ef93e22cb78ac41171782a698d56e0
  stackoverflow:
    url: https://raw.githubusercontent.com/jacoxu/StackOverflow/7c207f51e649fff9e4736610b9d44431bb7ccf00/rawText/{name}
    files:
      title_StackOverflow.txt: 56fdb3932c6a2e35c1943b8a3d3c1cf51901fc1139e51b1587091898ffb22e86
      label_StackOverflow.txt: ac6b52afbf696611680f8ea944be682bcdf1979b62fde2b5fa2a9dcc6ab8d7d3
  huffpost:
    url: https://raw.githubusercontent.com/ws-jiang/MetaPrompter_public/dea17d573a5eb4f31b3366ba1fe88b1beb865c50/data/{name}
    files:
      huffpost.json: 2485569669dd7ec5bf1e2f7468568a1d019faeb9941205bc9fb7edae93c488d6
  sib200:
    url: https://raw.githubusercontent.com/dadelani/sib-200/593cea88519930f776c1a4a1980b6a35b39dca57/data/annotated/{stem}/train.tsv
    files:
      arb_Arab.tsv: 2daca4520afcc480de58673348cbae3cb180b79eca58e9409a16059f25b12961
      deu_Latn.tsv: 2c336ae7b65365a2e5c139fdf768c7f229b2faf76678cf0c450d563eecc93a2b
      hin_Deva.tsv: 2cd00a2b1d0f3259a3ed5a7c349f91f8eb73d23e06001b51486b37d684e8fe47
      jpn_Jpan.tsv: 26ee8f4522cbc9ebed26e51818df33171646e54160c40c3388ddcf10d2145df6
      rus_Cyrl.tsv: 2c5d092fcd73df8b9bf62d93d5acb9e41482fd827b99a9b24273861054ec033e
      tha_Thai.tsv: 632daf37bbb370f1442c6116090ffd5b998f1409c8ca5ce037cde39b253c4771
      tur_Latn.tsv: a5c8235d89e20d1be01658cf94b3508ab99bbac3ee108c0181f3057659386937
      zho_Hans.tsv: 76e5b0b6a3e8f8249d0574b8574b00a7cf625f00d0ac681cfe2db43dffcc3000
