package api

import "slices"

// routes is the whole API.
func (s *Server) routes() []route {
	return slices.Concat(
		s.documentRoutes(),
		s.sessionRoutes(),
		s.providerRoutes(),
		s.accountRoutes(),
		s.userRoutes(),
		s.teamRoutes(),
		s.auditRoutes(),
		s.projectRoutes(),
		s.fileRoutes(),
		s.deployedRoutes(),
		s.exampleRoutes(),
		s.importRoutes(),
		s.deployRoutes(),
		s.errandRoutes(),
		s.runRoutes(),
		s.inventoryRoutes(),
		s.exportRoutes(),
		s.remoteRoutes(),
		s.catalogRoutes(),
		s.orderRoutes(),
		s.environmentRoutes(),
		s.pluginRoutes(),
	)
}
