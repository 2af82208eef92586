arcshot_link_sources(bullet_turret.cpp Bullet::Bullet)
arcshot_link_sources(bullet_firefight.cpp Bullet::Bullet)
arcshot_link_sources(odeint.cpp arcshot::boost)

arcshot_glob(sources *.cpp)
foreach(source IN LISTS sources)
  arcshot_add_example(${source})
endforeach()
arcshot_add_subfolders()
